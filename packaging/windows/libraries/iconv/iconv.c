// iconv on ICU, for callers that convert one whole text in each call.
#include "iconv.h"

#include <unicode/ucnv.h>

#include <errno.h>
#include <stdlib.h>

struct Conversion {
    UConverter *to;
    UConverter *from;
};

iconv_t iconv_open(const char *to, const char *from)
{
    iconv_t conversion = malloc(sizeof *conversion);
    if (!conversion)
        return (iconv_t)-1;
    UErrorCode status = U_ZERO_ERROR;
    conversion->to = ucnv_open(to, &status);
    conversion->from = ucnv_open(from, &status);
    ucnv_setFromUCallBack(conversion->to, UCNV_FROM_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    ucnv_setToUCallBack(conversion->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    if (U_SUCCESS(status))
        return conversion;
    iconv_close(conversion);
    errno = EINVAL;
    return (iconv_t)-1;
}

size_t iconv(iconv_t conversion, char **in, size_t *inLeft, char **out, size_t *outLeft)
{
    if (!in || !*in)
        return 0;
    const char *inEnd = *in + *inLeft;
    const char *outEnd = *out + *outLeft;
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(conversion->to, conversion->from, out, outEnd, (const char **)in, inEnd, NULL, NULL, NULL,
                   NULL, 1, 1, &status);
    *inLeft = inEnd - *in;
    *outLeft = outEnd - *out;
    if (U_SUCCESS(status))
        return 0;
    errno = status == U_BUFFER_OVERFLOW_ERROR ? E2BIG : status == U_TRUNCATED_CHAR_FOUND ? EINVAL : EILSEQ;
    return (size_t)-1;
}

int iconv_close(iconv_t conversion)
{
    if (conversion == (iconv_t)-1)
        return -1;
    ucnv_close(conversion->to);
    ucnv_close(conversion->from);
    free(conversion);
    return 0;
}
