/* FBX. In a text, Assimp ignores the count that an array states, so a decimal comma or a lost value
 * would shift all the numbers after it. */
#include "io/asset/tidy.h"
#include "io/words.h"

/* In an array, a comment or the closing brace needs no space before it, nor "a:" one after it. */
static bool next_in_array(Words *words) {
    const char *at = words->after;
    for (bool is_comment = false; at < words->end; at++) {
        is_comment = (is_comment || *at == ';') && !ends_line(words, at);
        if (!is_comment && !parts_words(words, at))
            break;
        words->line += ends_line(words, at);
    }
    words->word = at;
    while (at < words->end && !parts_words(words, at) && *at != ';' && *at != '}')
        if (*at++ == ':')
            break;
    words->after = at;
    return words->after > words->word;
}

/* Goes from the array's opening brace to its closing one. */
static bool check_values(Words *values, double stated, amble_error *error) {
    int line = values->line;
    double count = 0;
    while (next_in_array(values) && values->after < values->end) {
        char mark;
        if (is_number(values, &mark) || is_undefined(values))
            count++;
        else if (count > 0 || !word_is(values, "a:"))
            return refuse_word(values, "is not a number", error);
    }
    if (values->after == values->end)
        return FAIL(error, AMBLE_INVALID, "line %d: it is cut short, within this array", line);
    return count == stated ||
           FAIL(error, AMBLE_INVALID, "line %d: an array of %.0f numbers has %.0f%s", line, stated,
                count, count > stated ? "; write decimal points, since commas part them" : "");
}

/* As in *3 { a: 1,2,3 }, with `text` at the star. If it is one, `text` goes to its end. */
static bool check_array(Words *text, amble_error *error) {
    Words count = *text;
    count.after = ++count.word;
    if (!skip_digits(&count.after, count.end))
        return true;
    Words values = count;
    while (skip_one_of(&values.after, values.end, ' ', '\t'))
        continue;
    if (!skip_one_of(&values.after, values.end, '{', '{'))
        return true;
    *text = values;
    return check_values(text, number_of(&count), error);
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
