/* The strokes of the built-in font.
 *
 * A point is two characters, x then y, on a grid where the baseline is 0, small letters reach 7,
 * capitals a (10), and x, y, z are 1, 2, 3 below the baseline. A point alone draws a line to it;
 * after '/' it starts a stroke; after 'h' or 'v' it ends a quarter ellipse that sets off
 * horizontally or vertically. A stroke of one point is a dot. */
#include "font.h"

#define BOWL "/20 30 h53 54 v37 27 h04 03 v20"
#define RING "/30 40 h74 76 v4a 3a h06 04 v30"
#define STEM "/07 00"

static const char *const ascii[] = {
    /* space */ "",
    /* ! */ "/0a 03 /00",
    /* " */ "/0a 07 /3a 37",
    /* # */ "/10 3a /40 6a /03 63 /17 77",
    /* $ */ "/58 v3a 2a h08 v25 35 h52 v30 20 h02 /2c 2a /30 3y",
    /* % */ "/10 7a /08 v1a 2a h38 v26 16 h08 /52 v64 74 h82 v70 60 h52",
    /* & */ "/70 27 18 v3a h58 47 14 03 02 v20 30 h74",
    /* ' */ "/0a 07",
    /* ( */ "/3b h06 03 v3y",
    /* ) */ "/0b h36 33 v0y",
    /* * */ "/2a 25 /09 46 /06 49",
    /* + */ "/04 64 /31 37",
    /* , */ "/11 10 0y",
    /* - */ "/04 44",
    /* . */ "/00",
    /* / */ "/0x 4b",
    /* 0 */ "/20 30 h53 57 v3a 2a h07 03 v20",
    /* 1 */ "/08 3a 30 /10 50",
    /* 2 */ "/08 v2a 3a h58 57 45 00 50",
    /* 3 */ "/08 v2a 3a h58 v36 26 /36 h53 v30 20 h02",
    /* 4 */ "/40 4a 03 53",
    /* 5 */ "/5a 1a 06 36 h53 v30 20 h02",
    /* 6 */ "/4a 3a h06 03 v20 30 h53 v36 26 h03",
    /* 7 */ "/0a 5a 20",
    /* 8 */ "/26 h08 v2a 3a h58 v36 26 h03 v20 30 h53 v36",
    /* 9 */ "/10 20 h54 57 v3a 2a h07 v24 34 h57",
    /* : */ "/00 /06",
    /* ; */ "/16 /11 10 0y",
    /* < */ "/57 04 51",
    /* = */ "/06 66 /03 63",
    /* > */ "/07 54 01",
    /* ? */ "/08 v2a 3a h58 v46 h24 23 /20",
    /* @ */ "/6y 4y h03 04 v49 59 h94 93 v81 71 h62 66 46 h34 33 v42 h64",
    /* A */ "/00 4a 80 /23 63 /13 73",
    /* B */ "/00 0a 3a h58 v36 06 /36 h63 v30 00",
    /* C */ "/78 v4a h06 04 v40 h72",
    /* D */ "/00 0a 3a h76 74 v30 00",
    /* E */ "/5a 0a 00 50 /05 45",
    /* F */ "/5a 0a 00 /05 45",
    /* G */ "/78 v4a h06 04 v40 h72 75 45",
    /* H */ "/00 0a /60 6a /05 65",
    /* I */ "/0a 4a /2a 20 /00 40",
    /* J */ "/4a 42 v20 h02",
    /* K */ "/00 0a /6a 04 /26 60",
    /* L */ "/0a 00 50",
    /* M */ "/00 0a 42 8a 80",
    /* N */ "/00 0a 60 6a",
    /* O */ RING,
    /* P */ "/00 0a 3a h67 v34 04",
    /* Q */ (RING " /42 7x"),
    /* R */ "/00 0a 3a h67 v34 04 /34 60",
    /* S */ "/68 v3a h08 v26 45 h63 62 v30 h02",
    /* T */ "/0a 6a /3a 30",
    /* U */ "/0a 03 v30 h63 6a",
    /* V */ "/0a 40 8a",
    /* W */ "/0a 20 58 80 aa",
    /* X */ "/00 6a /0a 60",
    /* Y */ "/0a 35 6a /35 30",
    /* Z */ "/0a 6a 00 60",
    /* [ */ "/3b 0b 0y 3y",
    /* \ */ "/0b 4x",
    /* ] */ "/0b 3b 3y 0y",
    /* ^ */ "/06 3a 66",
    /* _ */ "/0y 6y",
    /* ` */ "/0b 29",
    /* a */ "/17 37 h55 50 /54 24 h02 v20 h53",
    /* b */ ("/0a 00 " BOWL),
    /* c */ "/57 37 h04 03 v30 50",
    /* d */ ("/5a 50 " BOWL),
    /* e */ "/04 54 v37 27 h04 03 v30 40",
    /* f */ "/4a 3a h18 10 /07 47",
    /* g */ ("/57 5x v3z 1z " BOWL),
    /* h */ "/0a 00 /04 v37 h55 50",
    /* i */ (STEM " /0a"),
    /* j */ "/27 2x v0z /2a",
    /* k */ "/0a 00 /57 02 /24 50",
    /* l */ "/0a 02 v20",
    /* m */ "/07 00 /05 v27 h45 40 /45 v67 h85 80",
    /* n */ "/07 00 /04 v37 h55 50",
    /* o */ BOWL,
    /* p */ ("/07 0z " BOWL),
    /* q */ ("/57 5z " BOWL),
    /* r */ "/07 00 /04 v37 47",
    /* s */ "/47 27 h05 v24 34 h52 v30 00",
    /* t */ "/19 12 v30 40 /07 47",
    /* u */ "/07 02 v20 h53 /57 50",
    /* v */ "/07 30 67",
    /* w */ "/07 20 46 60 87",
    /* x */ "/00 57 /07 50",
    /* y */ "/07 30 /67 30 2y 1z 0z",
    /* z */ "/07 57 00 50",
    /* { */ "/4b h29 26 v04 h22 20 v4y",
    /* | */ "/0b 0z",
    /* } */ "/0b h29 26 v44 h22 20 v0y",
    /* ~ */ "/04 v26 44 h66",
};

static const struct {
    uint32_t codepoint;
    const char *strokes;
} others[] = {
    {0xa0, ""},
    {0xa1, "/07 /04 0z"},
    {0xa3, "/68 v4a h28 22 v00 60 /05 45"},
    {0xa5, "/0a 35 6a /35 30 /15 55 /13 53"},
    {0xab, "/37 04 31 /67 34 61"},
    {0xb0, "/08 v2a h48 v26 h08"},
    {0xb1, "/05 65 /32 38 /00 60"},
    {0xb5, "/07 0z /02 v20 h53 /57 50"},
    {0xb7, "/04"},
    {0xbb, "/07 34 01 /37 64 31"},
    {0xbf, "/5x v3z 2z h0x v11 h33 34 /37"},
    {0xc6, "/00 4a 9a /5a 50 90 /55 85 /13 53"},
    {0xd0, "/10 1a 4a h86 84 v40 10 /05 35"},
    {0xd7, "/02 57 /07 52"},
    {0xd8, RING " /00 7a"},
    {0xde, "/00 0a /08 38 h65 v32 02"},
    {0xdf, "/00 08 v2a 3a h58 v36 h63 v30"},
    {0xe6, "/17 27 h45 42 v20 h02 v24 84 v67 h45 /42 v60 80"},
    {0xf0, BOWL " /54 v1a /27 5a"},
    {0xf7, "/04 64 /31 /37"},
    {0xf8, BOWL " /00 57"},
    {0xfe, "/0a 0z " BOWL},
    {0x110, "/10 1a 4a h86 84 v40 10 /05 35"},
    {0x111, "/5a 50 /39 69 " BOWL},
    {0x131, STEM},
    {0x141, "/1a 10 60 /04 47"},
    {0x142, "/2a 20 /04 47"},
    {0x152, "/9a 3a h06 04 v30 90 /5a 50 /55 85"},
    {0x153, "/20 h43 44 v27 h04 03 v20 /44 84 v67 h44 43 v60 80"},
    {0x2013, "/04 64"},
    {0x2014, "/04 a4"},
    {0x2018, "/1a 08 07"},
    {0x2019, "/1a 19 07"},
    {0x201c, "/1a 08 07 /4a 38 37"},
    {0x201d, "/1a 19 07 /4a 49 37"},
    {0x2022, "/04 v15 h24 v13 h04 /14"},
    {0x2026, "/00 /40 /80"},
    {0x20ac, "/7a 5a h16 14 v50 70 /06 56 /04 44"},
    {0x2190, "/04 84 /37 04 31"},
    {0x2191, "/30 39 /06 39 66"},
    {0x2192, "/04 84 /57 84 51"},
    {0x2193, "/30 39 /03 30 63"},
    {0x2665, "/40 15 07 v29 h47 v69 h87 75 40"},
};

/* From U+00C0 on: the letter and the accent of each character that is made of the two. */
enum { FIRST_ACCENTED = 0xc0 };
static const char accented_letters[] =
    "AAAAAA CEEEEIIII NOOOOO  UUUUY  aaaaaa ceeeeiiii nooooo  uuuuy y"
    "AaAaAaCcCcCcCcDd  EeEeEeEeEeGgGgGgGgHh  IiIiIiIiI   JjKk LlLlLl "
    "   NnNnNn   OoOoOo  RrRrRrSsSsSsSsTtTt  UuUuUuUuUuUuWwYyYZzZzZz ";
static const char accented_marks[] =
    "`'^~:o ,`'^:`'^: ~`'^~:  `'^:'  `'^~:o ,`'^:`'^: ~`'^~:  `'^:' :"
    "--uu;;''^^..vvvv  --uu..;;vv^^uu..,,^^  ~~--uu;;.   ^^,, '',,vv "
    "   '',,vv   --uu==  '',,vv''^^,,vv,,vv  ~~--uuoo==;;^^^^:''..vv ";

/* Drawn as over a small letter, around x = 2. */
static const char *accent_strokes(char mark) {
    switch (mark) {
    case '`': return "/1b 39";
    case '\'': return "/19 3b";
    case '^': return "/09 2b 49";
    case 'v': return "/0b 29 4b";
    case '~': return "/09 1a 39 4a";
    case ':': return "/0a /4a";
    case '.': return "/2a";
    case 'o': return "/1a v2b h3a v29 h1a";
    case '-': return "/0a 4a";
    case 'u': return "/0b v29 h4b";
    case '=': return "/09 1b /39 4b";
    case ',': return "/20 2x 3y 1z";
    default: return "/40 h3y v4z";
    }
}

weftp_Outline weftp_font_outline(uint32_t codepoint) {
    if (codepoint >= ' ' && codepoint <= '~') return (weftp_Outline){ascii[codepoint - ' '], "", 0};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (others[i].codepoint == codepoint) return (weftp_Outline){others[i].strokes, "", 0};

    size_t index = codepoint - FIRST_ACCENTED;
    if (index >= sizeof accented_letters - 1 || accented_letters[index] == ' ')
        return (weftp_Outline){"/00 0a 6a 60 00", "", 0};
    char letter = accented_letters[index], mark = accented_marks[index];
    bool below = mark == ',' || mark == ';';
    bool tall = letter <= 'Z' || letter == 'd' || letter == 'h' || letter == 'l' || letter == 't';
    return (weftp_Outline){letter == 'i' && !below ? STEM : ascii[letter - ' '],
                           accent_strokes(mark), tall && !below ? 3 : 0};
}
