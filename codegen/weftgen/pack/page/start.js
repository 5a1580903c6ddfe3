// Fetches the game, and runs it with the flags of the address.

const FLAGS_THAT_READ = ["load", "replay"];
const FLAGS_THAT_WRITE = ["save", "record", "screenshot"];
const KEPT_LINES = 200;
// The smallest module with a SIMD instruction: a function that gives i8x16.splat(0).
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0,
  65, 0, 253, 15, 11];

const printed = { output: [], errors: [] };
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

function keepLine(lines, line) {
  if (lines.push(line) > KEPT_LINES) lines.shift();
}

var Module = {
  canvas,
  thisProgram: game.name,
  print: (line) => (keepLine(printed.output, line), console.log(line)),
  printErr: (line) => (keepLine(printed.errors, line), console.warn(line)),
};

async function fetchFrom(address, name) {
  const response = await fetch(address).catch(() => null);
  if (response?.ok) return response;
  if (location.protocol === "file:")
    throw new Error("This page needs a web server. In its folder, run:\n" +
      "python3 -m http.server -b 127.0.0.1");
  throw new Error(`Cannot load ${name}: ${response ? `status ${response.status}` : "no answer"}.`);
}

async function download(name) {
  const reader = (await fetchFrom(`${name}?${game.release}`, name)).body.getReader();
  const parts = [];
  for (let part; !(part = await reader.read()).done; ) {
    parts.push(part.value);
    element("progress").value += part.value.length;
  }
  const whole = new Blob(parts);
  if (whole.size !== game.sizes[name])
    throw new Error(`Cannot load ${name}: it has ${whole.size} bytes of ${game.sizes[name]}.`);
  return new Uint8Array(await whole.arrayBuffer());
}

// The script comes from the cache by now.
function instantiate(wasmBinary) {
  return new Promise((resolve, reject) => {
    Object.assign(Module, { wasmBinary, onRuntimeInitialized: resolve, onAbort: reject });
    const script = document.createElement("script");
    script.src = `game.js?${game.release}`;
    script.onerror = () => reject(new Error("Cannot load game.js."));
    document.head.append(script);
  });
}

function unpackAssets(data) {
  Module.FS.mkdirTree(workingFolder);
  Module.FS.chdir(workingFolder);
  let at = 0;
  for (const [name, size] of game.assets)
    putFile(Module.FS, workingFolder + name, data.subarray(at, (at += size)));
}

async function restoreFiles() {
  const warn = (error) => showNotice(`This browser is not keeping saves: ${error?.message}`);
  try {
    const store = await openStore();
    for (const [path, bytes] of await readStore(store)) putFile(Module.FS, path, bytes);
    watchFiles(Module.FS, (changes) => writeStore(store, changes).catch(warn));
  } catch (error) {
    warn(error);
  }
}

// A file to read is one that the game has written, or else one beside the page.
async function provideFile(name) {
  if (Module.FS.analyzePath(name).exists) return name;
  const address = new URL(name.split("/").map(encodeURIComponent).join("/"), location.href);
  if (address.origin !== location.origin) throw new Error(`${name} is not beside this page.`);
  const bytes = new Uint8Array(await (await fetchFrom(address, name)).arrayBuffer());
  const path = `/fetched/${baseName(name)}`;
  putFile(Module.FS, path, bytes);
  return path;
}

// ?scene=balls&headless gives --scene=balls --headless. No link can write over a player's slot.
async function readFlags() {
  const flags = [], results = [];
  for (let [key, value] of new URLSearchParams(location.search)) {
    const name = key.replace(/^--/, "");
    if (value && FLAGS_THAT_READ.includes(name)) value = await provideFile(value);
    if (value && FLAGS_THAT_WRITE.includes(name)) results.push((value = baseName(value)));
    flags.push(value ? `--${name}=${value}` : `--${name}`);
  }
  return { flags, results };
}

// Main pauses at each wait for a frame, so its status may come much later than its first return.
async function runMain(flags) {
  try {
    const status = await new Promise((resolve, reject) => {
      Module.onExit = resolve;
      Module.callMain(flags);
      if (Asyncify.currData) Asyncify.whenDone().then(resolve, reject);
    });
    return status;
  } catch (error) {
    if (error.name === "ExitStatus") return error.status;
    throw error;
  }
}

async function play() {
  if (!window.WebAssembly?.validate(new Uint8Array(SIMD_PROBE)))
    throw new Error("This game needs a newer browser, with WebAssembly SIMD.");
  const names = ["game.wasm", "game.data", "game.js"];
  element("progress").max = names.reduce((sum, name) => sum + game.sizes[name], 0);
  const [wasm, data] = await Promise.all(names.map(download));
  await instantiate(wasm);
  unpackAssets(data);
  await restoreFiles();
  const { flags, results } = await readFlags();

  element("cover").hidden = true;
  canvas.focus();
  const status = await runMain(flags);
  document.body.dataset.status = status;
  element("output").textContent = printed.output.join("\n");
  for (const name of results)
    if (Module.FS.analyzePath(name).exists) offerFile(name, Module.FS.readFile(name));
  if (status) showError(printed.errors.at(-1) ?? `The game has ended with status ${status}.`);
  showCover();
}

// At #saves, a player takes saves out of this browser and brings others in.
async function manageSaves() {
  const store = await openStore();
  const files = await readStore(store);
  for (const [path, bytes] of files) offerFile(baseName(path), bytes);
  element("adding").hidden = false;
  element("adding").onchange = async (event) => {
    const changes = [];
    for (const file of event.target.files) {
      const paths = playerFolders.map((folder) => folder + file.name);
      const exists = files.some(([path]) => paths.includes(path));
      if (exists && !confirm(`Replace ${file.name}?`)) continue;
      const bytes = new Uint8Array(await file.arrayBuffer());
      changes.push(...paths.map((path) => [path, bytes]));
    }
    writeStore(store, changes).then(() => location.reload(), fail);
  };
  showCover();
}

function fail(error) {
  console.error(error);
  const cause = String(error?.message ?? error);
  showError([...printed.errors.slice(-3).filter((line) => !cause.includes(line)), cause].join("\n"));
}

addEventListener("error", (event) => fail(event.error ?? event.message));
addEventListener("hashchange", () => location.reload());
(location.hash === "#saves" ? manageSaves() : play()).catch(fail);
