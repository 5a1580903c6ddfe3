// What the page shows around the game.

const element = (id) => document.getElementById(id);
const canvas = element("canvas");

function showCover() {
  element("cover").hidden = false;
  element("progress").hidden = true;
  element("again").hidden = false;
  if (document.fullscreenElement) document.exitFullscreen();
}

// The first is the cause, and any others follow from it.
function showError(text) {
  element("error").textContent ||= text;
  showCover();
}

function showNotice(text) {
  element("notice").textContent = text;
  element("notice").hidden = false;
}

function offerFile(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = link.textContent = name;
  element("files").appendChild(document.createElement("li")).append(link);
}

// SDL measures the canvas again at each resize event, and a move to another display sends none.
function followDensity() {
  const present = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  const changed = () => {
    dispatchEvent(new UIEvent("resize"));
    followDensity();
  };
  present.addEventListener("change", changed, { once: true });
}

// A browser allows sound only after a gesture, and a hidden page should make none.
function followSound() {
  const context = Module.SDL2?.audioContext;
  if (context && context.state !== "closed") context[document.hidden ? "suspend" : "resume"]();
}

element("again").onclick = () => {
  history.replaceState(null, "", location.pathname + location.search);
  location.reload();
};
element("notice").onclick = () => (element("notice").hidden = true);
canvas.oncontextmenu = (event) => event.preventDefault();
canvas.addEventListener("webglcontextlost", () => showError("The browser has reset its graphics."));
// SDL keeps a press from the browser, which would then not give a frame the keyboard.
canvas.addEventListener("pointerdown", () => canvas.focus());
for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"])
  addEventListener(gesture, followSound, true);
document.addEventListener("visibilitychange", followSound);
// Without WebGL, SDL fills one pixel of the canvas for each point, whatever the density.
if (document.createElement("canvas").getContext("webgl")) followDensity();
else window.devicePixelRatio = 1;
