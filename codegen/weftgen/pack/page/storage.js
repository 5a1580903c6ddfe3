// The files that the game writes, kept in IndexedDB by their paths. Each is stored alone when it
// changes, so two tabs of one game do not undo each other's saves.

// Games share an origin on hosts such as itch.io, so each has its own folders.
const workingFolder = `/game/${game.name}/`;
const playerFolders = game.schemas.map((name) => `/libsdl/${name}/`);

function isKept(path) {
  return [workingFolder, ...playerFolders].some((folder) => path.startsWith(folder));
}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function openStore() {
  const request = indexedDB.open("weft", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return resultOf(request);
}

async function readStore(store) {
  const files = store.transaction("files").objectStore("files");
  const paths = (await resultOf(files.getAllKeys())).filter(isKept);
  return Promise.all(paths.map(async (path) => [path, await resultOf(files.get(path))]));
}

// Takes [path, bytes] pairs, where null removes the file, and makes all the changes or none.
function writeStore(store, changes) {
  return new Promise((resolve, reject) => {
    const transaction = store.transaction("files", "readwrite", { durability: "strict" });
    const files = transaction.objectStore("files");
    for (const [path, bytes] of changes) {
      if (bytes) files.put(bytes, path);
      else files.delete(path);
    }
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    transaction.commit();
  });
}

function putFile(FS, path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes);
}

// Calls `changed` with the pairs of writeStore, once for all that a frame has done.
function watchFiles(FS, changed) {
  const touched = new Set();
  const flush = () => {
    const contents = (path) => {
      const { exists, object } = FS.analyzePath(path);
      return exists && FS.isFile(object.mode) ? FS.readFile(path) : null;
    };
    const changes = [...touched].map((path) => [path, contents(path)]);
    touched.clear();
    changed(changes);
  };
  const touch = (name) => {
    const { path } = FS.analyzePath(name);
    if (!path || !isKept(path)) return;
    if (!touched.size) queueMicrotask(flush);
    touched.add(path);
  };
  const { close, rename, unlink } = FS;
  FS.close = (stream) => {
    if (stream.isWrite) touch(stream.path);
    return close(stream);
  };
  FS.rename = (from, to) => {
    touch(from);
    rename(from, to);
    touch(to);
  };
  FS.unlink = (path) => {
    touch(path);
    unlink(path);
  };
}
