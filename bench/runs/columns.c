#include "bench/runs/columns.h"

#include "bench/system/csv.h"

const char *const pl_table_names[PL_TABLES] = {"samples.csv", "counters.csv", "summary.csv"};

#define AT(field) offsetof(pl_row, field)

const pl_column pl_summary_columns[] = {
    {"puzzle", PL_TEXT_CELL, AT(puzzle), 0, PL_REQUIRED_COLUMN},
    {"family", PL_TEXT_CELL, AT(family), 0, PL_REQUIRED_COLUMN},
    {"size", PL_SIZE_CELL, AT(size), 0, PL_REQUIRED_COLUMN},
    {"params", PL_TEXT_CELL, AT(params), 0, PL_REQUIRED_COLUMN},
    {"seed", PL_TEXT_CELL, AT(seed), 0, PL_REQUIRED_COLUMN},
    {"solver", PL_TEXT_CELL, AT(solver), 0, PL_REQUIRED_COLUMN},
    {"isa", PL_TEXT_CELL, AT(isa), 0, PL_REQUIRED_COLUMN},
    {"status", PL_STATUS_CELL, AT(status), 0, PL_REQUIRED_COLUMN},
    {"median_ns", PL_FIGURE_CELL, AT(time_ns.value), 3, PL_REQUIRED_COLUMN},
    {"ci_low_ns", PL_FIGURE_CELL, AT(time_ns.low), 3, PL_REQUIRED_COLUMN},
    {"ci_high_ns", PL_FIGURE_CELL, AT(time_ns.high), 3, PL_REQUIRED_COLUMN},
    {"baseline", PL_TEXT_CELL, AT(baseline), 0, PL_REQUIRED_COLUMN},
    {"speedup", PL_FIGURE_CELL, AT(speedup.value), 6, PL_REQUIRED_COLUMN},
    {"speedup_low", PL_FIGURE_CELL, AT(speedup.low), 6, PL_REQUIRED_COLUMN},
    {"speedup_high", PL_FIGURE_CELL, AT(speedup.high), 6, PL_REQUIRED_COLUMN},
    {"memory_bytes", PL_FIGURE_CELL, AT(memory_bytes), 0, PL_REQUIRED_COLUMN},
    {"workspace_bytes", PL_FIGURE_CELL, AT(workspace_bytes), 0, PL_REQUIRED_COLUMN},
    {"states", PL_FIGURE_CELL, AT(states), 1, PL_REQUIRED_COLUMN},
    {"instructions", PL_FIGURE_CELL, AT(instructions), 3, PL_OPTIONAL_COLUMN},
    {"workload", PL_TEXT_CELL, AT(workload), 0, PL_REQUIRED_COLUMN},
    {"baseline_isa", PL_TEXT_CELL, AT(baseline_isa), 0, PL_OPTIONAL_COLUMN},
    {"instances", PL_NUMBER_CELL, AT(instances), 0, PL_OPTIONAL_COLUMN},
    {"restarts", PL_FIGURE_CELL, AT(restarts), 0, PL_OPTIONAL_COLUMN},
    {"tied_with", PL_TEXT_CELL, AT(tied_with), 0, PL_OPTIONAL_COLUMN},
    {"detail", PL_TEXT_CELL, AT(detail), 0, PL_OPTIONAL_COLUMN},
    {"allocator", PL_TEXT_CELL, AT(allocator), 0, PL_OPTIONAL_COLUMN},
    {"role", PL_TEXT_CELL, AT(role), 0, PL_OPTIONAL_COLUMN},
    {"floor_ns", PL_FIGURE_CELL, AT(floor_ns), 3, PL_OPTIONAL_COLUMN},
    {"over_floor", PL_FIGURE_CELL, AT(over_floor.value), 6, PL_OPTIONAL_COLUMN},
    {"over_floor_low", PL_FIGURE_CELL, AT(over_floor.low), 6, PL_OPTIONAL_COLUMN},
    {"over_floor_high", PL_FIGURE_CELL, AT(over_floor.high), 6, PL_OPTIONAL_COLUMN},
    {"name", PL_TEXT_CELL, AT(name), 0, PL_OPTIONAL_COLUMN},
    {"side", PL_SIDE_CELL, AT(side), 0, PL_OPTIONAL_COLUMN},
    {"commit", PL_TEXT_CELL, AT(commit), 0, PL_OPTIONAL_COLUMN},
    {"pair", PL_TEXT_CELL, AT(pair), 0, PL_OPTIONAL_COLUMN},
    {"checked", PL_FLAG_CELL, AT(checked), 0, PL_OPTIONAL_COLUMN},
    {"interleaved", PL_FLAG_CELL, AT(interleaved), 0, PL_OPTIONAL_COLUMN},
    {"build", PL_TEXT_CELL, AT(build), 0, PL_OPTIONAL_COLUMN},
    {"first_run_ns", PL_FIGURE_CELL, AT(first_run_ns), 0, PL_OPTIONAL_COLUMN},
    {"least_ratio", PL_NUMBER_CELL, AT(least_ratio), 6, PL_OPTIONAL_COLUMN},
    {"threshold", PL_NUMBER_CELL, AT(threshold_percent), 3, PL_OPTIONAL_COLUMN},
    {"instructions_doubt", PL_FIGURE_CELL, AT(instructions_doubt), 3, PL_OPTIONAL_COLUMN},
    {"steady_ns", PL_FIGURE_CELL, AT(steady_ns.value), 3, PL_OPTIONAL_COLUMN},
    {"steady_low_ns", PL_FIGURE_CELL, AT(steady_ns.low), 3, PL_OPTIONAL_COLUMN},
    {"steady_high_ns", PL_FIGURE_CELL, AT(steady_ns.high), 3, PL_OPTIONAL_COLUMN},
    {"pool_low_ns", PL_FIGURE_CELL, AT(pool_low_ns), 3, PL_OPTIONAL_COLUMN},
    {"pool_high_ns", PL_FIGURE_CELL, AT(pool_high_ns), 3, PL_OPTIONAL_COLUMN},
    {"host", PL_TEXT_CELL, AT(host), 0, PL_OPTIONAL_COLUMN},
    {"machine", PL_TEXT_CELL, AT(machine), 0, PL_OPTIONAL_COLUMN},
    {"reason", PL_REASON_CELL, AT(reason), 0, PL_LATER_COLUMN},
    {"later_call_ns", PL_FIGURE_CELL, AT(later_call_ns), 3, PL_LATER_COLUMN},
    {"first_speedup", PL_FIGURE_CELL, AT(first_speedup.value), 6, PL_LATER_COLUMN},
    {"first_speedup_low", PL_FIGURE_CELL, AT(first_speedup.low), 6, PL_LATER_COLUMN},
    {"first_speedup_high", PL_FIGURE_CELL, AT(first_speedup.high), 6, PL_LATER_COLUMN},
    {"control_speedup", PL_FIGURE_CELL, AT(control_speedup), 6, PL_LATER_COLUMN},
    {"figure", PL_TEXT_CELL, AT(figure), 0, PL_LATER_COLUMN},
    {"rounding", PL_FIGURE_CELL, AT(rounding), 6, PL_LATER_COLUMN},
    {"explained", PL_FLAG_CELL, AT(explained), 0, PL_LATER_COLUMN},
    {"explain_detail", PL_TEXT_CELL, AT(explain_detail), 0, PL_LATER_COLUMN},
    {"label", PL_TEXT_CELL, AT(label), 0, PL_LATER_COLUMN},
    {"compiler", PL_TEXT_CELL, AT(compiler), 0, PL_LATER_COLUMN},
    /* Last comes a column that is never empty, so that a row which is cut short shows. */
    {"metric", PL_TEXT_CELL, AT(metric), 0, PL_OPTIONAL_COLUMN},
    {0},
};

pl_row pl_blank_row(void) {
    pl_row row = {.status = PL_OK, .side = PL_NO_SIDE};
    for (const pl_column *column = pl_summary_columns; column->name; column++) {
        bool holds_text = column->type == PL_TEXT_CELL || column->type == PL_SIZE_CELL;
        if (holds_text) *(const char **)pl_field_at(&row, column) = "";
        if (pl_holds_numbers(column)) *(double *)pl_field_at(&row, column) = NAN;
    }
    return row;
}

double pl_number_at(const pl_row *row, const pl_column *column) {
    if (column->type == PL_FIGURE_CELL && row->status != PL_OK) return NAN;
    return *(const double *)pl_field_at(row, column);
}

const char *pl_text_at(const pl_row *row, const pl_column *column) {
    switch (column->type) {
    case PL_FLAG_CELL:
        return *(const bool *)pl_field_at(row, column) ? "yes" : "no";
    case PL_STATUS_CELL:
        return pl_status_name(row->status);
    case PL_REASON_CELL:
        return pl_reasons[row->reason].code;
    case PL_SIDE_CELL:
        return row->side == PL_NO_SIDE ? "" : pl_side_name(row->side);
    default:
        return *(const char *const *)pl_field_at(row, column);
    }
}

/* A printed figure, such as the time for one byte, may lie below the usual decimals. */
static void write_number(pl_csv *csv, const pl_column *column, const pl_row *row) {
    enum { FINEST_DECIMALS = 12 };
    double value = pl_number_at(row, column);
    bool is_tiny = row->rounding > 0 && strstr(column->name, "_ns") && value > 0 && value < 0.1;
    pl_csv_real(csv, column->name, is_tiny ? FINEST_DECIMALS : column->decimals, value);
}

static void write_cells(pl_csv *csv, const pl_row *row, pl_presence last) {
    for (const pl_column *column = pl_summary_columns; column->name; column++) {
        if (column->presence > last) continue;
        if (pl_holds_numbers(column))
            write_number(csv, column, row);
        else
            pl_csv_text(csv, column->name, pl_text_at(row, column));
    }
    pl_csv_end_row(csv);
}

void pl_write_summary_header(pl_presence last, FILE *out) {
    pl_row blank = pl_blank_row();
    write_cells(&(pl_csv){.out = out, .header = true}, &blank, last);
}

void pl_write_summary_row(const pl_row *row, pl_presence last, FILE *out) {
    write_cells(&(pl_csv){.out = out}, row, last);
}
