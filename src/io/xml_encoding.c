#include "io/xml_encoding.h"

#include <glib.h>
#include <stdint.h>

enum {
    MALFORMED = -1,
    UNFINISHED = -2,
    LONGEST = 4, /* bytes in a character */
};

typedef struct Decoder {
    GIConv converter;
    int lengths[UCHAR_MAX + 1]; /* of the character that each byte starts */
} Decoder;

static int decode(GIConv converter, const char *bytes, int length) {
    g_autoptr(GError) problem = NULL;
    g_autofree char *text = g_convert_with_iconv(bytes, length, converter, NULL, NULL, &problem);
    if (text)
        return (int)g_utf8_get_char(text);
    return problem->code == G_CONVERT_ERROR_PARTIAL_INPUT ? UNFINISHED : MALFORMED;
}

static int length_from(GIConv converter, int first) {
    const char bytes[LONGEST] = {(char)first, '\xB0', '\xB0', '\xB0'}; /* may follow any lead */
    int length = 1;
    while (length < LONGEST && decode(converter, bytes, length) == UNFINISHED)
        length++;
    return length;
}

static int convert(void *data, const char *bytes) {
    const Decoder *decoder = data;
    int character = decode(decoder->converter, bytes, decoder->lengths[(unsigned char)*bytes]);
    return MAX(character, MALFORMED);
}

static void release(void *decoder) {
    g_iconv_close(((Decoder *)decoder)->converter);
    g_free(decoder);
}

int amb_describe_encoding(void *unused, const char *name, XML_Encoding *encoding) {
    (void)unused;
    GIConv converter = g_iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1)
        return XML_STATUS_ERROR;
    Decoder *decoder = g_new(Decoder, 1);
    decoder->converter = converter;
    *encoding = (XML_Encoding){.data = decoder, .convert = convert, .release = release};
    for (int byte = 0; byte <= UCHAR_MAX; byte++) {
        int length = decoder->lengths[byte] = length_from(converter, byte);
        encoding->map[byte] = length > 1 ? -length : convert(decoder, &(char){(char)byte});
    }
    return XML_STATUS_OK;
}
