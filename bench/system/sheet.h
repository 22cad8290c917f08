/* Reads a CSV file by column name, as the lab wrote it or as a spreadsheet saved it again: with
 * semicolons or tabs, decimal commas, other line ends or encodings, and empty rows. */
#ifndef PL_BENCH_SYSTEM_SHEET_H
#define PL_BENCH_SYSTEM_SHEET_H

#include "support/array.h"

typedef struct pl_sheet pl_sheet;

typedef bool pl_row_handler(void *context, pl_sheet *row, pl_error *error);

/* `required` names the columns that must be there, and ends at NULL. The file and the line go
 * before a handler's error. */
bool pl_read_sheet(const char *path, const char *const *required, pl_row_handler *handle,
                   void *context, pl_error *error);

/* NULL if there is no such column. */
const char *pl_sheet_text(const pl_sheet *row, const char *column);

/* The first takes no negative number. Both give NAN for an empty cell, or where there is no such
 * column. */
bool pl_sheet_number(pl_sheet *row, const char *column, double *value, pl_error *error);
bool pl_sheet_any_number(pl_sheet *row, const char *column, double *value, pl_error *error);

#endif
