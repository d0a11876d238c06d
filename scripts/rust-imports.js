// Finds the files that a Rust file names. It reads tokens, since the compiler's tools see one target at a time.

/** The first alternatives match comments, strings and characters. The group holds any other token. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|[bc]?r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.[^']*|[^'\\])'|(\w+|::|\S)/gu;

/** @param {string} file @returns {string[]} */
function moduleOf(file) {
  return file
    .replace(/^src/, "crate")
    .replace(/(\/mod|\/lib)?\.rs$/, "")
    .split("/");
}

/** Takes a path off the front of the tokens, and gives one path for each member of its groups.
 * @param {string[]} tokens @param {string[]} before @returns {{ names: string[], alias?: string }[]} */
function takePaths(tokens, before = []) {
  if (tokens[0] === "{") {
    const paths = [];
    while (tokens.length && tokens.shift() !== "}") {
      if (tokens.at(0) !== "}") paths.push(...takePaths(tokens, before));
    }
    return paths;
  }
  const name = tokens.shift() ?? "";
  const names = name === "self" && before.length ? before : [...before, name];
  if (tokens[0] !== "::")
    return [{ names, alias: tokens[0] === "as" ? tokens.splice(0, 2)[1] : names.at(-1) }];
  tokens.shift();
  return takePaths(tokens, names);
}

/** @param {string} file @param {string} text @param {string[]} files @returns {Set<string>} */
export function rustImports(file, text, files) {
  const modules = new Map(
    files.filter((it) => it.endsWith(".rs")).map((it) => [moduleOf(it).join("::"), it]),
  );
  const code = text.replace(/\bpub\(in [\w:]+\)/g, "pub");
  const tokens = [...code.matchAll(TOKEN)].flatMap((match) => match[2] ?? []);
  const own = moduleOf(file);
  /** Each open brace has the name of its inline module, or none. @type {string[][]} */
  const braces = [];
  /** These are the modules whose children can be named directly. */
  const scopes = [own];
  /** @type {Map<string | undefined, string[]>} */
  const aliases = new Map();
  /** @type {Set<string>} */
  const imported = new Set();

  /** Gives the path from the crate's root, or nothing when it leads elsewhere.
   * @param {string[]} names @returns {string[]} */
  function absolute(names) {
    const [first, ...rest] = names;
    const here = [...own, ...braces.flat()];
    // A folder with a lib.rs is a crate of its own.
    const isOwnCrate = files.includes(`src/${own[1]}/lib.rs`);
    if (first === "crate") return isOwnCrate ? [...own.slice(0, 2), ...rest] : names;
    if (first === "self" || first === "super") {
      const climbs = names.filter((name) => name === "super").length;
      return [...here.slice(0, here.length - climbs), ...rest.filter((name) => name !== "super")];
    }
    const scope = scopes.find((module) => modules.has([...module, first].join("::")));
    const start = aliases.get(first) ?? (scope && [...scope, first ?? ""]);
    return start ? [...start, ...rest] : [];
  }

  let [previous, isInList] = ["", false];
  while (tokens.length) {
    const [token = "", next] = tokens;
    const isUse = previous === "use";
    if (token === "mod" && tokens[2] === "{") {
      braces.push(tokens.splice(0, 3).slice(1, 2));
    } else if (token === "mod") {
      tokens.splice(0, 2);
    } else if (isUse || (/^\w/.test(token) && (next === "::" || isInList))) {
      for (const { names, alias } of takePaths(tokens)) {
        const whole = absolute(names);
        const found = whole.map((_, index) => modules.get(whole.slice(0, index + 1).join("::")));
        imported.add(found.findLast(Boolean) ?? file);
        if (isUse && alias === "*") scopes.push(whole.slice(0, -1));
        else if (isUse && found.at(-1)) aliases.set(alias, whole);
      }
    } else {
      tokens.shift();
      if (token === "{") braces.push([]);
      if (token === "}") braces.pop();
      // A bare name is a module only in a macro outside any function. Elsewhere it is a variable or a field.
      if (!braces.length && "!;}".includes(token))
        isInList = token === "!" && previous !== "#" && previous !== "macro_rules";
    }
    previous = token;
  }
  imported.delete(file);
  return imported;
}
