/* What a host and a guest do with packets that no honest peer sends. */
#include "hostile.h"
#include "net/guest.h"

static Peer *const host = &peers[0], *const guest = &peers[1];

static void start_pair(void) {
    begin(prepare(0, 0)), begin(prepare(1, 0));
    run_for(0.5);
}

static void forge_change(const weftp_PlayerInput *input) {
    weft_Bytes packet = {0};
    weftp_Writer writer = {.bytes = &packet};
    weftp_put_u8(&writer, WEFTP_PACKET_CHANGES);
    weftp_put_changes_heading(&writer, &(weftp_ChangesHeading){.count = 1});
    weftp_put_change(&writer, &(weftp_Change){0, *input}, 0, &(weftp_Held){.count = 0});
    forge(1, 1, packet.data, packet.size);
    weft_bytes_free(&packet);
    run_for(0.1);
}

static void forge_command(uint32_t id, const void *value) {
    weftp_PlayerInput input = {0};
    weftp_Writer writer = {.bytes = &input.commands};
    weftp_put_varint(&writer, id);
    weftp_pack(&writer, weft_schema(guest->world)->stores[id].type, value, 1);
    forge_change(&input);
    weft_bytes_free(&input.commands);
}

static void expect_dismissal(const char *reason) {
    assert_logged(host, reason);
    assert_logged(guest, reason);
    assert_true(status_of(host)->players == 1 && tally_of(host)->bought[1] == 0);
    end_match();
    start_pair();
}

TEST(a_guest_is_sent_away_for_a_value_that_the_schema_forbids) {
    start_pair();
    forge_command(Buy_id(guest->world), &(Buy){.serial = 1, .count = 0});
    expect_dismissal("Buy.count is below its min");
    forge_command(Buy_id(guest->world), &(Buy){.serial = 1, .count = 1, .ware = 5});
    expect_dismissal("Buy is cut short or malformed");
    forge_command(weft_PlayerLeft_id(guest->world), &(weft_PlayerLeft){0});
    expect_dismissal("it is no player's command");
    forge_command(Thrown_id(guest->world), &(Thrown){0});
    expect_dismissal("it is no player's command");
    forge_change(&(weftp_PlayerInput){.taps = {.count = 1, .actions = {3}}});
    expect_dismissal("its input is malformed");
    forge(1, 1, "S\0\0\0\0\0", 6);
    run_for(0.1);
    expect_dismissal("it sent what only a host may");
}

TEST(a_flood_ends_its_own_link_alone) {
    start_pair();
    begin(prepare(2, 0));
    for (int i = 0; i < 2000; i++) forge(1, 1, "C", 1);
    run_for(0.5);
    assert_logged(host, "Player 2 was sent away: it sent too much");
    assert_int_equal(status_of(&peers[2])->state, WEFT_NET_PLAYING);
}

static int open_links(void) {
    int count = 0;
    for (uint32_t link = 1; link <= net.link_count; link++) count += !net.links[link].hung_up[0];
    return count;
}

TEST(links_that_never_say_hello_are_few_and_brief_and_keep_nobody_out) {
    begin(prepare(0, 0));
    weft_Transport idler = transport_of(&net, 5);
    for (int i = 0; i < 100; i++) idler.connect(idler.state);
    run_for(0.1);
    assert_int_equal(open_links(), WEFTP_MOST_STRANGERS);
    begin(prepare(1, 0));
    run_for(5.1);
    assert_true(open_links() == 1 && status_of(host)->players == 2);
}

TEST(a_world_that_passes_its_stated_size_is_refused) {
    weft_Bytes zeros = {present(calloc(1, 1 << 22)), 1 << 22, 1 << 22}, part = {0};
    weftp_Upload *upload = weftp_begin_upload(&zeros);
    weftp_Download *download = weftp_begin_download(100000);
    long budget = 0;
    while (weftp_continue_upload(upload, &(weftp_Writer){.bytes = &part}, 1000, &budget)) continue;
    assert_false(weftp_continue_download(download, part.data, part.size));
    weftp_end_upload(upload);
    weftp_end_download(download);
    weft_bytes_free(&part);
}

TEST(random_packets_harm_nobody_else) {
    static const char kinds[] = "HBWPDCCCSSS";
    weft_Random dice = {3};
    for (int round = 0; round < 400; round++) {
        uint8_t data[200];
        for (size_t i = 0; i < sizeof data; i++)
            data[i] = (uint8_t)weft_random_below(&dice, weft_random_below(&dice, 4) ? 4 : 256);
        data[0] = (uint8_t)round;
        for (size_t at = 1; at + 1 < sizeof data; at += 1 + (size_t)data[at]) {
            data[at] = (uint8_t)(1 + weft_random_below(&dice, 30));
            data[at + 1] = (uint8_t)kinds[weft_random_below(&dice, sizeof kinds - 1)];
        }
        play_forged(data, sizeof data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_WORLD(a_guest_is_sent_away_for_a_value_that_the_schema_forbids),
        IN_A_WORLD(a_flood_ends_its_own_link_alone),
        IN_A_WORLD(links_that_never_say_hello_are_few_and_brief_and_keep_nobody_out),
        IN_A_WORLD(a_world_that_passes_its_stated_size_is_refused),
        IN_A_WORLD(random_packets_harm_nobody_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
