/* Tables for people to read, or for other programs. */
#ifndef PL_BENCH_DISPLAY_TABLE_H
#define PL_BENCH_DISPLAY_TABLE_H

#include <stdio.h>

#include "support/memory.h"

typedef enum { PL_FORMAT_TABLE, PL_FORMAT_CSV, PL_FORMAT_MARKDOWN, PL_FORMATS } pl_format;

enum { PL_MOST_COLUMNS = 21 };

/* Start with only the headings, which end at NULL. One that begins with '>' is aligned right. */
typedef struct {
    const char *headings[PL_MOST_COLUMNS];
    pl_texts cells;
} pl_table;

/* Adds the next cell, row by row. The text is borrowed. */
void pl_table_cell(pl_table *table, const char *text);

/* A column with no text at all is left out, except from CSV. */
void pl_table_print(const pl_table *table, pl_format format, FILE *out);

/* Prints text so that neither a terminal nor Markdown takes any of it for a command. */
void pl_print_plain(const char *text, pl_format format, FILE *out);

#endif
