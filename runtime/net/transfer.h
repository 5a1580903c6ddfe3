/* A world on its way to a guest, compressed a little at a time so that no frame waits for it. */
#ifndef WEFTP_NET_TRANSFER_H
#define WEFTP_NET_TRANSFER_H

#include "base/bytes.h"

typedef struct weftp_Upload weftp_Upload;
typedef struct weftp_Download weftp_Download;

/* It takes the bytes over. NULL when memory runs out. */
weftp_Upload *weftp_begin_upload(weft_Bytes *bytes);
/* Appends the next part, of at most `room` bytes, and takes what it has read from *budget. False
 * when that was the last. */
bool weftp_continue_upload(weftp_Upload *upload, weftp_Writer *writer, size_t room, long *budget);
void weftp_end_upload(weftp_Upload *upload);

/* NULL when memory runs out. */
weftp_Download *weftp_begin_download(size_t size);
/* False for a part that is damaged, or would pass the size, and when memory runs out. */
bool weftp_continue_download(weftp_Download *download, const void *part, size_t size);
/* NULL until all of it has come. */
const weft_Bytes *weftp_downloaded(const weftp_Download *download);
void weftp_end_download(weftp_Download *download);

#endif
