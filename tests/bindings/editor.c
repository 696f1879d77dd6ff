/* Stands in for the editor: `editor GAME PACKAGE` waits for the game of that name, attaches, pauses it and has it take
 * the package. Once the game hangs up, it succeeds if the stream had shown all that. */
#include "link/client.h"
#include "replay/commands.h"
#include "replay/recording.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { REST_MICROSECONDS = 20000 };

static BkClient *attach(const char *name) {
    for (BkGame games[16];; usleep(REST_MICROSECONDS))
        for (uint32_t i = bk_list_games(games, 16); i--;)
            if (strcmp(games[i].name, name) == 0)
                return bk_client_connect(&games[i]);
}

int main(int argc, char **argv) {
    BkLibrary *library = bk_library_create(NULL);
    if (argc != 3 || bk_library_add_file(library, argv[2]) || bk_library_link(library)) {
        fputs("Usage: editor GAME PACKAGE\n", stderr);
        return 2;
    }
    BkBuffer commands = {0};
    bk_command_pause(&commands, true);
    bk_command_packages(&commands, library);
    BkClient *client = attach(argv[1]);
    bk_client_send(client, commands.bytes, commands.size);

    BkRecording *recording = bk_recording_new(NULL);
    for (char bytes[4096]; !bk_client_fault(client); usleep(REST_MICROSECONDS))
        for (size_t size; (size = bk_client_poll(client, bytes, sizeof bytes));)
            bk_recording_feed(recording, bytes, size);
    BkRecordingInfo seen = bk_recording_info(recording);
    if (seen.has_begun && seen.is_paused && seen.answer_count == 1 && !seen.refusal && !seen.fault)
        return 0;
    fprintf(stderr, "editor: %s\n", seen.fault ? seen.fault : seen.refusal ? seen.refusal : bk_client_fault(client));
    return 1;
}
