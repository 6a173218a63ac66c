/* Reading UTF-8, a character at a time. */
#ifndef CUDADOCTOR_BASE_UTF8_H
#define CUDADOCTOR_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CD_REPLACEMENT_CHARACTER = 0xFFFD, CD_LAST_16_BIT_CHARACTER = 0xFFFF };

typedef struct cd_character {
    uint32_t code;
    size_t length; /* in bytes */
    bool is_valid; /* a stray byte reads as one U+FFFD */
} cd_character;

/* The character that the text starts with. `size` is at least 1, and may be SIZE_MAX for text that ends with a NUL. */
cd_character cd_character_at(const char *text, size_t size);

/* Whether a terminal or a browser would obey the character instead of showing it. That includes those that reverse the
   direction of text. */
bool cd_is_control(uint32_t code);

static inline bool cd_is_trail_byte(char c)
{
    return ((unsigned char)c & 0xC0) == 0x80;
}

#endif
