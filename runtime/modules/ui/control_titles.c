/* What the player calls a control or an action. */
#include <stdio.h>

#include "services.h"
#include "tree.h"

/* "left_shift" becomes "Left shift". */
static weftp_Title from_name(const char *name) {
    weftp_Title title;
    snprintf(title.text, sizeof title.text, "%s", name);
    for (char *at = title.text; (at = strchr(at, '_'));) *at = ' ';
    if (title.text[0] >= 'a' && title.text[0] <= 'z') title.text[0] += 'A' - 'a';
    return title;
}

/* A key is named for its place, so the player's layout says what is printed on it. Keyboards for
 * other scripts have the Latin letters too, which every font can show. */
weftp_Title weftp_control_title(const weftp_Menus *menus, uint32_t control) {
    const weftp_Keyboard *keyboard = menus->ui->keyboard;
    const char *name = weft_control_name(menus->controls, control);
    bool is_digit = control >= weft_Control_key_1 && control <= weft_Control_key_0;
    uint32_t letter = keyboard && !is_digit ? keyboard->letter_of(control) : 0;
    if (letter > ' ' && letter < 0x7f && letter != '_')
        return from_name((const char[]){(char)letter, '\0'});
    if (letter > 0xa0 && letter <= 0xff)
        return (weftp_Title){{(char)(0xc0 | letter >> 6), (char)(0x80 | (letter & 0x3f))}};
    if (is_digit || (control >= weft_Control_pad_a && control <= weft_Control_pad_start))
        name = strchr(name, '_') + 1;
    return from_name(name);
}

weftp_Title weftp_action_title(const weft_World *world, const weft_Named *action) {
    weftp_Title title = from_name(action->name);
    const char *own = weft_action_entry(world, action->id)->title;
    if (*own) snprintf(title.text, sizeof title.text, "%s", own);
    return title;
}
