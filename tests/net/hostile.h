/* A match in which one side's packets are replaced by other bytes. The fuzzer and the tests of bad
 * packets share it. */
#ifndef HOSTILE_H
#define HOSTILE_H

#include "matches.h"
#include "net/wire.h"

/* Sends as the peer at one end of a link, whatever its session would. */
static inline void forge(int endpoint, uint32_t link, const void *data, size_t size) {
    send_flight(&net.endpoints[endpoint], link, data, size, true);
}

/* The first byte says who lies, and when. Then come packets, each after a byte with its size. The
 * other guest must come to no harm. */
static inline void play_forged(const uint8_t *data, size_t size) {
    if (!size) return;
    int liar = data[0] % 2, frames = data[0] / 2 % 8;
    begin(prepare(0, 0)), begin(prepare(1, 0)), begin(prepare(2, 0));
    for (int i = 0; i < 3; i++) peers[i].plays_until = UINT64_MAX;
    peers[1].is_misled = liar == 0;
    run_for(frames * frames * FRAME / 2 + 2 * FRAME);
    for (size_t at = 1; at < size; at += 1 + (size_t)data[at]) {
        size_t length = data[at] < size - at ? data[at] : size - at - 1;
        forge(liar, 1, data + at + 1, length);
        if (length % 2) run_frame();
    }
    run_for(12 * FRAME);
    assert_true(status_of(&peers[2])->state == WEFT_NET_PLAYING && !status_of(&peers[2])->desyncs);
    for (int i = 0; i < 3; i++) assert_valid(peers[i].world);
    end_match();
}

#endif
