/* The inspector and live tuning, as a tool of the app. See docs/inspector.md. */
#ifndef WEFTP_INSPECT_INSPECTOR_H
#define WEFTP_INSPECT_INSPECTOR_H

#include "app/platform.h"

extern const weftp_Tool weftp_inspector;

#endif
