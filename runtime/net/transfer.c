#include "transfer.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

/* A page never hosts, and its zlib is only the half that inflates. */
#ifdef WEFTP_IN_BROWSER
#undef deflateInit
#define deflateInit(stream, level) Z_STREAM_ERROR
#define deflate(stream, flush) Z_STREAM_ERROR
#define deflateEnd(stream) (void)0
#endif

enum { SLICE = 64 << 10 }; /* bytes that one call of zlib reads, or writes */

struct weftp_Upload {
    z_stream stream;
    weft_Bytes bytes;
};

struct weftp_Download {
    z_stream stream;
    weft_Bytes bytes;
    size_t size;
    bool whole;
};

weftp_Upload *weftp_begin_upload(weft_Bytes *bytes) {
    weftp_Upload *upload = calloc(1, sizeof *upload);
    if (!upload || deflateInit(&upload->stream, Z_BEST_SPEED) != Z_OK) {
        free(upload);
        weft_bytes_free(bytes);
        return NULL;
    }
    upload->bytes = *bytes;
    *bytes = (weft_Bytes){0};
    return upload;
}

bool weftp_continue_upload(weftp_Upload *upload, weftp_Writer *writer, size_t room, long *budget) {
    z_stream *stream = &upload->stream;
    weft_Bytes *out = writer->bytes;
    if (!weftp_bytes_reserve(out, out->size + room)) {
        writer->failed = true;
        return false;
    }
    size_t left = upload->bytes.size - stream->total_in, slice = left < SLICE ? left : SLICE;
    stream->next_in = (const Bytef *)upload->bytes.data + stream->total_in;
    stream->avail_in = (uInt)slice;
    stream->next_out = (Bytef *)out->data + out->size;
    stream->avail_out = (uInt)room;
    int result = deflate(stream, slice == left ? Z_FINISH : Z_NO_FLUSH);
    *budget -= (long)(slice - stream->avail_in);
    out->size += room - stream->avail_out;
    return result == Z_OK;
}

void weftp_end_upload(weftp_Upload *upload) {
    if (!upload) return;
    deflateEnd(&upload->stream);
    weft_bytes_free(&upload->bytes);
    free(upload);
}

weftp_Download *weftp_begin_download(size_t size) {
    weftp_Download *download = calloc(1, sizeof *download);
    if (!download || inflateInit(&download->stream) != Z_OK) {
        free(download);
        return NULL;
    }
    download->size = size;
    return download;
}

/* Memory grows with what has come, not with what was promised. */
bool weftp_continue_download(weftp_Download *download, const void *part, size_t size) {
    z_stream *stream = &download->stream;
    weft_Bytes *bytes = &download->bytes;
    stream->next_in = part;
    stream->avail_in = (uInt)size;
    do {
        if (download->whole || !weftp_bytes_reserve(bytes, bytes->size + SLICE)) return false;
        stream->next_out = (Bytef *)bytes->data + bytes->size;
        stream->avail_out = SLICE;
        int result = inflate(stream, Z_NO_FLUSH);
        bytes->size += SLICE - stream->avail_out;
        download->whole = result == Z_STREAM_END;
        if ((result != Z_OK && result != Z_BUF_ERROR && !download->whole) ||
            bytes->size > download->size)
            return false;
    } while (stream->avail_in || (!stream->avail_out && !download->whole));
    return !download->whole || bytes->size == download->size;
}

const weft_Bytes *weftp_downloaded(const weftp_Download *download) {
    return download->whole ? &download->bytes : NULL;
}

void weftp_end_download(weftp_Download *download) {
    if (!download) return;
    inflateEnd(&download->stream);
    weft_bytes_free(&download->bytes);
    free(download);
}
