/* Stands for weft::net where its libraries were not found, so that only a game that links it stops.
 */
#error                                                                                             \
    "weft::net needs ENet and zlib, and libwebsockets for web pages to join. Debian, Ubuntu: sudo apt-get install libenet-dev zlib1g-dev libwebsockets-dev. macOS: brew install enet libwebsockets. Then configure again."
