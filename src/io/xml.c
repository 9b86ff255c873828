#include "io/xml.h"

#include "io/xml_encoding.h"

enum {
    UTF8_MARK_BYTES = 3,
    LONGEST_DECLARATION = 200, /* bytes */
    PIECE_BYTES = 1 << 22,     /* that Expat is given at a time, since it copies them */
};

/* Beyond the file's own, as UTF-8. A DTD's entities and defaults come again with each use. */
static const double UTF8_GROWTH = 3, SPARE_BYTES = 128 << 20;

/* Python and others write whichever name they were given, and Expat knows only UTF-8. */
#define UTF8_NAMES "utf[-_]?8([-_]sig)?"

typedef struct Parse {
    XML_Parser parser;
    const XmlHandlers *handlers;
    void *context;
    amble_error *error;
    int depth;
    double spare;    /* bytes that its tags and text may still have */
    bool is_refused; /* by a handler; Expat may still call another */
} Parse;

static int line_of(const Parse *parse) {
    return (int)MIN(XML_GetCurrentLineNumber(parse->parser), G_MAXINT);
}

static void refuse(Parse *parse) {
    parse->is_refused = true;
    XML_StopParser(parse->parser, XML_FALSE);
}

static bool spend(Parse *parse, size_t bytes) {
    parse->spare -= (double)bytes;
    return parse->spare >= 0 ||
           FAIL(parse->error, AMBLE_LIMIT, "line %d: its DTD makes far more text than the file has",
                line_of(parse));
}

static size_t size_of(const XmlTag *tag) {
    size_t size = strlen(tag->name);
    for (const char **attribute = tag->attributes; *attribute; attribute++)
        size += strlen(*attribute);
    return size;
}

static void open_element(void *context, const char *name, const char **attributes) {
    Parse *parse = context;
    XmlTag tag = {name, attributes, line_of(parse), ++parse->depth};
    if (!parse->is_refused &&
        !(spend(parse, size_of(&tag)) && parse->handlers->open(parse->context, &tag, parse->error)))
        refuse(parse);
}

static void close_element(void *context, const char *name) {
    Parse *parse = context;
    parse->depth--;
    if (!parse->is_refused && !parse->handlers->close(parse->context, name, parse->error))
        refuse(parse);
}

static void take_text(void *context, const char *piece, int size) {
    Parse *parse = context;
    if (parse->is_refused)
        return;
    if (spend(parse, (size_t)size))
        parse->handlers->text(parse->context, piece, (size_t)size, line_of(parse));
    else
        refuse(parse);
}

/* XML forbids another encoding after UTF-8's byte-order mark, but Expat would garble the names. */
static void check_declaration(void *context, const char *version, const char *encoding, int alone) {
    (void)version, (void)alone;
    Parse *parse = context;
    if (encoding && XML_GetCurrentByteIndex(parse->parser) == UTF8_MARK_BYTES &&
        !g_regex_match_simple("^" UTF8_NAMES "$", encoding, G_REGEX_CASELESS, 0))
        XML_StopParser(parse->parser, XML_FALSE);
}

static const char *advice_for(enum XML_Error code) {
    switch (code) {
    case XML_ERROR_UNKNOWN_ENCODING:
    case XML_ERROR_INCORRECT_ENCODING:
        return "; save and declare it as UTF-8";
    case XML_ERROR_MISPLACED_XML_PI:
        return "; nothing may come before <?xml, not even a comment or a blank line";
    case XML_ERROR_INVALID_TOKEN:
        return "; look there for -- in a comment, a bare & or <, or a letter not saved as UTF-8";
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
        return "; it may be cut short";
    default:
        return "";
    }
}

static void explain(const Parse *parse) {
    enum XML_Error code = XML_GetErrorCode(parse->parser);
    if (code == XML_ERROR_NO_MEMORY) {
        amb_fail_for_memory(parse->error);
        return;
    }
    if (code == XML_ERROR_ABORTED)
        code = XML_ERROR_INCORRECT_ENCODING;
    set_error(parse->error, AMBLE_INVALID, "line %d, column %lu: it is not valid XML: %s%s",
              line_of(parse), XML_GetCurrentColumnNumber(parse->parser) + 1, XML_ErrorString(code),
              advice_for(code));
}

static bool declares_utf8(const char *text, size_t size) {
    g_autofree char *start = g_strndup(text, MIN(size, LONGEST_DECLARATION));
    return g_regex_match_simple("^[^<]*<\\?xml[^>]*encoding\\s*=\\s*[\"']" UTF8_NAMES "[\"']",
                                start, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool feed(XML_Parser parser, const char *text, size_t size) {
    for (; size > PIECE_BYTES; text += PIECE_BYTES, size -= PIECE_BYTES)
        if (XML_Parse(parser, text, PIECE_BYTES, XML_FALSE) != XML_STATUS_OK)
            return false;
    return XML_Parse(parser, text, (int)size, XML_TRUE) == XML_STATUS_OK;
}

bool amb_parse_xml(GBytes *content, const XmlHandlers *handlers, void *context,
                   amble_error *error) {
    size_t size;
    const char *text = g_bytes_get_data(content, &size);
    XML_Parser parser = XML_ParserCreate(declares_utf8(text, size) ? "UTF-8" : NULL);
    if (!parser)
        return amb_fail_for_memory(error);
    Parse parse = {parser, handlers, context, error,
                   .spare = UTF8_GROWTH * (double)size + SPARE_BYTES};
    XML_SetUserData(parser, &parse);
    XML_SetElementHandler(parser, open_element, close_element);
    XML_SetCharacterDataHandler(parser, handlers->text ? take_text : NULL);
    XML_SetXmlDeclHandler(parser, check_declaration);
    XML_SetUnknownEncodingHandler(parser, amb_describe_encoding, NULL);
    bool is_read = feed(parser, text, size);
    if (!is_read && !parse.is_refused)
        explain(&parse);
    XML_ParserFree(parser);
    return is_read && !parse.is_refused;
}

const char *amb_xml_attribute(const char *const *attributes, const char *name) {
    while (*attributes && !g_str_equal(*attributes, name))
        attributes += 2;
    return *attributes ? attributes[1] : NULL;
}
