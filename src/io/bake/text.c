#include "io/bake/text.h"

#include <math.h>

/* By hand, since a long bake is millions of numbers and printf would take most of its time. */
void amb_append_number(GString *text, double value, int places) {
    for (int i = 0; i < places; i++)
        value *= 10;
    long long whole = llround(value);
    unsigned long long digits = whole < 0 ? -(unsigned long long)whole : (unsigned long long)whole;
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    char buffer[G_ASCII_DTOSTR_BUF_SIZE], *end = buffer + sizeof buffer, *at = end;
    for (int i = 0; digits > 0 || i <= places; i++, digits /= 10) {
        if (i == places && places > 0)
            *--at = '.';
        *--at = (char)('0' + digits % 10);
    }
    if (whole < 0)
        *--at = '-';
    g_string_append_len(text, at, end - at);
}

/* A spreadsheet would take a cell that starts so for a formula, unless ' comes first. */
static bool needs_guard(const char *cell) {
    static const char *const STARTS[] = {"=", "+", "-", "@", " ", "\"", "＝", "＋", "－", "＠"};
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++)
        if (g_str_has_prefix(cell, STARTS[i]))
            return true;
    return false;
}

void amb_append_heading(GString *row, const char *heading) {
    g_autofree char *plain = g_strdup(heading);
    for (char *at = plain; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    const char *quote = strpbrk(plain, ",;\"") ? "\"" : "";
    g_string_append_printf(row, ",%s", quote);
    for (const char *at = plain; *at; at++) {
        /* One that parts cells at semicolons sees these quotes in mid-cell, and ignores them. */
        if ((at == plain || at[-1] == ';') && needs_guard(at))
            g_string_append_c(row, '\'');
        g_string_append_len(row, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    }
    g_string_append(row, quote);
}

void amb_flush_text(Output *output, GString *text) {
    amb_output_write(output, text->str, text->len);
    g_string_truncate(text, 0);
}
