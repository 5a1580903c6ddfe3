// What clock.c needs of a web page. It is linked as an Emscripten library.
mergeInto(LibraryManager.library, {
  $weftPage__postset: 'weftPage.watch();',
  $weftPage: {
    hiddenFor: 0, // in milliseconds, like the next
    hiddenAt: null,
    watch: function () {
      var look = function () {
        var now = performance.now();
        if (weftPage.hiddenAt !== null) weftPage.hiddenFor += now - weftPage.hiddenAt;
        weftPage.hiddenAt = document.hidden ? now : null;
      };
      document.addEventListener('visibilitychange', look);
      look();
    },
  },

  weftp_page_hidden_seconds__deps: ['$weftPage'],
  weftp_page_hidden_seconds: function () {
    return weftPage.hiddenFor / 1000;
  },

  // Goes on at the first of the browser's frames that is not too early. A hidden page has none.
  // SDL's sound calls the last two, and has no way to ask the linker for them.
  weftp_page_wait__deps: ['$Asyncify', '$autoResumeAudioContext', '$dynCall'],
  weftp_page_wait__async: true,
  weftp_page_wait: function (seconds) {
    return Asyncify.handleSleep(function (wakeUp) {
      var due = performance.now() + seconds * 1000;
      requestAnimationFrame(function frame() {
        if (performance.now() < due) requestAnimationFrame(frame);
        else wakeUp();
      });
    });
  },
});
