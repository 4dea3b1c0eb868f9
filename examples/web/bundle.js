// Packs the module, the script and the styles into one page. build.sh runs this.
import { buildSync } from "esbuild";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const [wasm, jansson, libcsv, utf8proc, lua, out] = process.argv.slice(2);
if (!wasm || !jansson || !libcsv || !utf8proc || !lua || !out)
  throw new Error("usage: bundle.js WASM JANSSON LIBCSV UTF8PROC LUA OUT");

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");
/** @param {string} text */
const hash = (text) => createHash("sha256").update(text).digest("base64");

/** @param {string} entry @param {Record<string, unknown>} constants */
function compile(entry, constants = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [`src/${entry}`],
    define: Object.fromEntries(Object.entries(constants).map(([k, v]) => [k, JSON.stringify(v)])),
    bundle: true,
    minify: true,
    write: false,
    target: ["es2022", "safari16.4"],
  });
  return outputFiles.map((file) => file.text).join("");
}

const script = compile("main.tsx", {
  PACKED_MODULE: gzipSync(readFileSync(wasm), { level: 9 }).toString("base64"),
  WORKER_SCRIPT: compile("worker.ts"),
  NOTICES: {
    Umpire: read("../../LICENSE"),
    jansson: read(`${jansson}/LICENSE`),
    libcsv: `${read(`${libcsv}/libcsv.c`).split("*/")[0]?.slice(2)}\n${read(`${libcsv}/COPYING.LESSER`)}`,
    utf8proc: read(`${utf8proc}/LICENSE.md`),
    // Lua's licence is the comment that ends its header.
    Lua: read(`${lua}/src/lua.h`)
      .split(/^\/?\*{70,}\/?$/m)[1]
      ?.replace(/^\* ?/gm, "")
      .trim(),
    "wasi-libc": read("/usr/share/doc/wasi-libc/copyright"),
    "Apache License, for wasi-libc": read("/usr/share/common-licenses/Apache-2.0"),
    Preact: read("node_modules/preact/LICENSE"),
  },
});

/** @type {Record<string, string>} */
const parts = { script, style: compile("style.css"), hash: hash(script) };
const page = read("src/page.html").replace(
  /\{\{(\w+)\}\}/g,
  (_, name) => parts[String(name)] ?? "",
);

mkdirSync(`${out}/libcsv`, { recursive: true });
writeFileSync(`${out}/umpire.html`, page);
writeFileSync(`${out}/index.html`, page);
writeFileSync(`${out}/offline.js`, compile("offline.ts", { VERSION: hash(page) }));
for (const name of ["manifest.json", "icon.png"]) copyFileSync(`src/${name}`, `${out}/${name}`);
// libcsv is compiled in, so its licence asks that its source goes along.
for (const name of ["libcsv.c", "csv.h", "COPYING.LESSER"])
  copyFileSync(`${libcsv}/${name}`, `${out}/libcsv/${name}`);
console.log(`Made ${out}/umpire.html, ${Math.round(Buffer.byteLength(page) / 1000)} kB`);
