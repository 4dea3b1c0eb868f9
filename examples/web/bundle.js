// Packs the module, the script and the styles into one page. build.sh runs this.
import { buildSync } from "esbuild";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import { gzipSync } from "node:zlib";

const library = "node_modules/umpire-wargames";
const starters = "../../rulesets/starters";
const out = "../../build/web";

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");
/** @param {string} text */
const hash = (text) => createHash("sha256").update(text).digest("base64");
/** @param {string} folder */
const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, read(`${folder}/${name}`)]));

/** The folders of the packages that have been compiled in. @type {Set<string>} */
const packages = new Set();

/** @param {string} entry @param {Record<string, unknown>} constants */
function compile(entry, constants = {}) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [`src/${entry}`],
    // The page hands the package its module, so the package needs no address of its own.
    define: Object.fromEntries(
      Object.entries({ ...constants, "import.meta.url": "" }).map(([k, v]) => [
        k,
        JSON.stringify(v),
      ]),
    ),
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: ["es2022", "safari16.4"],
  });
  for (const path of Object.keys(metafile.inputs))
    if (path.startsWith("node_modules/")) packages.add(path.split("/")[1] ?? "");
  return outputFiles.map((file) => file.text).join("");
}

const constants = {
  PACKED_MODULE: gzipSync(readFileSync(`${library}/umpire.wasm`), { level: 9 }).toString("base64"),
  WORKER_SCRIPT: compile("library/worker.ts"),
  STARTERS: Object.fromEntries(
    readdirSync(starters).map((id) => [id, filesIn(`${starters}/${id}`)]),
  ),
};
// A first pass finds the packages whose notices the page must carry.
compile("main.tsx");
const notices = {
  Umpire: read(`${library}/LICENSE`),
  ...Object.fromEntries(
    Object.entries(filesIn(`${library}/licences`)).map(([file, text]) => [parse(file).name, text]),
  ),
  ...Object.fromEntries([...packages].map((name) => [name, read(`node_modules/${name}/LICENSE`)])),
};
const script = compile("main.tsx", { ...constants, NOTICES: notices });

/** @type {Record<string, string>} */
const parts = { script, style: compile("styles/all.css"), hash: hash(script) };
const page = read("src/page.html").replace(
  /\{\{(\w+)\}\}/g,
  (_, name) => parts[String(name)] ?? "",
);

rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
writeFileSync(`${out}/umpire.html`, page);
writeFileSync(`${out}/index.html`, page);
writeFileSync(`${out}/offline.js`, compile("offline.ts", { VERSION: hash(page) }));
for (const name of ["manifest.json", "icon.png"]) cpSync(`src/${name}`, `${out}/${name}`);
// libcsv is compiled in, so its licence asks that these go along.
for (const name of ["relink", "licences"])
  cpSync(`${library}/${name}`, `${out}/${name}`, { recursive: true });
console.log(`Made build/web/umpire.html, ${Math.round(Buffer.byteLength(page) / 1000)} kB`);
