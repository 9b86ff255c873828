/* FBX. In a text, Assimp ignores the count that an array states, so a decimal comma or a lost value
 * would shift all the numbers after it. */
#include "io/asset/tidy.h"
#include "io/words.h"

/* `values` runs from the array's opening brace to its closing one. */
static bool check_values(Words values, double stated, amble_error *error) {
    int line = values.line;
    double count = 0;
    while (next_word(&values)) {
        char mark;
        if (count == 0 && word_length(&values) >= 2 && memcmp(values.word, "a:", 2) == 0)
            values.after = values.word + 2;
        else if (*values.word == ';')
            skip_line(&values);
        else if (is_number(&values, &mark) || is_undefined(&values))
            count++;
        else
            return refuse_word(&values, "is not a number", error);
    }
    return count == stated ||
           FAIL(error, AMBLE_INVALID, "line %d: an array of %.0f numbers has %.0f%s", line, stated,
                count, count > stated ? "; write decimal points, since commas part them" : "");
}

/* As in *3 { a: 1,2,3 }, with `text` at the star. */
static bool check_array(const Words *text, amble_error *error) {
    Words count = *text;
    count.after = ++count.word;
    if (!skip_digits(&count.after, count.end))
        return true;
    Words values = count;
    while (skip_one_of(&values.after, values.end, ' ', '\t'))
        continue;
    if (!skip_one_of(&values.after, values.end, '{', '{'))
        return true;
    values.end = memchr(values.after, '}', (size_t)(values.end - values.after));
    return values.end ? check_values(values, number_of(&count), error)
                      : FAIL(error, AMBLE_INVALID, "line %d: it is cut short, within this array",
                             text->line);
}

static bool check_text(GBytes *content, amble_error *error) {
    int depth = 0;
    bool is_quoted = false, is_comment = false;
    for (Words text = words_of(content, ','); text.word < text.end; text.word++) {
        char letter = *text.word;
        text.line += ends_line(&text, text.word);
        is_comment = (is_comment || (letter == ';' && !is_quoted)) && !ends_line(&text, text.word);
        is_quoted ^= letter == '"' && !is_comment;
        if (is_quoted || is_comment)
            continue;
        depth += (letter == '{') - (letter == '}' && depth > 0);
        if (depth > MOST_NESTING)
            return fail_as_too_deep(error);
        if (letter == '*' && !check_array(&text, error))
            return false;
    }
    return true;
}

GBytes *amb_tidy_fbx(GBytes *content, amble_error *error) {
    bool is_binary = amb_starts_with(content, "Kaydara FBX Binary");
    return is_binary || check_text(content, error) ? g_bytes_ref(content) : NULL;
}
