// The address holds all state: #section/name?q=words&cpu=processor.
// Text from a description enters the page only as text nodes.
"use strict";

const ROW_HEIGHT = 48;
const WORD_BITS = 32;
const SECTIONS = ["instructions", "registers", "classes", "processors"];
const [search, processor, list, rows, detail, count] =
  ["search", "processor", "list", "rows", "detail", "count"].map(id => document.getElementById(id));

let state = {};
let shown = [];
let chosen = -1;

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) node.append(child);
  return node;
}

function address({section, name = "", query = "", cpu = ""}) {
  const options = new URLSearchParams(Object.entries({q: query, cpu}).filter(([, value]) => value));
  return "#" + section + (name ? "/" + encodeURIComponent(name) : "") + (query || cpu ? "?" + options : "");
}

function readAddress() {
  const [, section, encoded, options] = /^#?([^/?]*)\/?([^?]*)\??(.*)$/.exec(location.hash);
  const parameters = new URLSearchParams(options);
  let name = encoded;
  try {
    name = decodeURIComponent(encoded);
  } catch {
    // A stray % is taken as it is.
  }
  return {
    section: SECTIONS.includes(section) ? section : SECTIONS[0],
    name,
    query: parameters.get("q") ?? "",
    cpu: parameters.get("cpu") ?? "",
  };
}

const code = text => element("code", {}, text);
const faint = text => element("span", {class: "faint"}, text);
const link = (section, name) => element("a", {href: address({section, name}), class: "mono"}, name);
const chips = items => items.length ? element("div", {class: "chips"}, items) : [];
const links = (section, names) => chips(names.map(name => link(section, name)));
const titled = (title, ...body) => body.flat(Infinity).length ? [element("h3", {}, title), body] : [];
const oneLine = text => text.trim().replace(/\s+/g, " ");
const flagName = flag => flag.toLowerCase().replaceAll("_", " ");

function table(headings, body) {
  if (!body.length) return [];
  return element("table", {},
    element("tr", {}, headings.map(heading => element("th", {scope: "col"}, heading))),
    body.map(cells => element("tr", {}, cells.map(cell => element("td", {}, cell)))));
}

//
// Details.
//

// An operand has one colour in the syntax, the diagram and the table.
function colours(instruction) {
  const names = instruction.operands.map(([name]) => name);
  return name => {
    if (!names.includes(name)) names.push(name);
    return `--hue: ${(210 + names.indexOf(name) * 137) % 360}`;
  };
}

// Rows of 32 bits; a run that crosses rows is drawn in each.
function diagram(runs, colour) {
  const width = runs.length ? runs[0][0] + 1 : 0;
  const words = [];
  for (let bottom = Math.ceil(width / WORD_BITS - 1) * WORD_BITS; bottom >= 0; bottom -= WORD_BITS) {
    const top = Math.min(width, bottom + WORD_BITS) - 1;
    const cells = runs.filter(([high, low]) => high >= bottom && low <= top)
      .map(run => diagramCell(run, Math.min(run[0], top), Math.max(run[1], bottom), colour));
    words.push(element("div", {class: "word"}, cells));
  }
  const label = runs.map(run => run[3]).join(" ");
  return words.length ? element("div", {role: "img", "aria-label": label}, words) : [];
}

function diagramCell([runHigh, , kind, text], high, low, colour) {
  const bits = high - low + 1;
  let style = `flex: ${bits} 1 0;`;
  let labels = kind === "unknown" ? ["?"] : [...text.substr(runHigh - high, bits)];
  if (kind === "field") {
    const [, name, first] = /^(.*)\[(\d+)/.exec(text);
    const from = first - (runHigh - high);
    labels = [`${name}[${from}${bits > 1 ? ":" + (from - bits + 1) : ""}]`];
    style += colour(name);
  }
  const narrow = labels[0].length > bits * 3.5 ? " narrow" : "";
  return element("div", {class: `run ${kind}${narrow}`, style, title: text},
    element("div", {class: "numbers"}, [...new Set([high, low])].map(bit => element("span", {}, bit))),
    element("div", {class: "box"}, labels.map(label => element("span", {}, label))));
}

function instructionDetail(instruction) {
  const colour = colours(instruction);
  const operand = (name, text) => element("span", {class: "operand mono", style: colour(name)}, text);
  const syntax = instruction.syntax.trim().replace(/[ \t]+/g, " ").split(/(\$\w+|\$\{[^}]*\})/)
    .map((part, index) => index % 2 ? operand(part.replace(/^\$\{?|[:}].*/g, ""), part) : part);
  const {predicates, yes, undecided} = TARGET.conditions[instruction.condition];
  const everywhere = yes.length === TARGET.processors.length;
  return [
    instruction.description ? element("p", {class: "description"}, instruction.description) : [],
    instruction.syntax.trim() ? element("pre", {class: "syntax"}, syntax) : [],
    chips([instruction.size > 0 ? `${instruction.size} bytes` : [], instruction.flags.map(flagName),
      instruction.targetFlags]
      .flat().map(text => faint(text))),
    titled("Encoding", diagram(instruction.bits, colour)),
    titled("Operands", table(["Name", "Role", "Type", "Constraints"],
      instruction.operands.map(([name, type, isOutput, notes]) => [
        operand(name, "$" + name),
        isOutput ? "output" : "input",
        TARGET.classes.some(it => it.name === type) ? link("classes", type) : code(type),
        notes]))),
    titled("Also reads", links("registers", instruction.uses)),
    titled("Also writes", links("registers", instruction.defs)),
    titled("Aliases", table(["Written as", "Stands for"], instruction.aliases.map(([text, result, needs]) => [
      code(oneLine(text)), [code(oneLine(result)), needs.length ? faint(" if " + needs.join(", ")) : []]]))),
    titled("Intrinsics", chips(instruction.intrinsics.map(code))),
    titled("Behaviour", instruction.behaviour.length ? element("pre", {}, instruction.behaviour.join("\n")) : []),
    titled("Cycles", chips([...new Set(instruction.cycles)].map((count, at) => faint(count + (at ? " if taken" : ""))))),
    titled("Patterns", instruction.patterns.map(([source, result, needs]) =>
      element("pre", {}, source, result === instruction.name ? "" : [faint("\n  \u2192 "), result],
        needs.length ? faint("\n  if " + needs.join(", ")) : ""))),
    titled("Requires", table(["Predicate", "Condition"],
      predicates.map(([name, condition]) => [name, code(condition)]))),
    titled("Processors, with no feature string",
      everywhere ? faint("All") : yes.length || undecided.length ? links("processors", yes) : faint("None")),
    titled("Not known from the description for", links("processors", undecided)),
  ];
}

function registerDetail(register) {
  const names = items => items.map(item => item.name);
  return [
    table(["In assembly", "Encoding"], [[code(register.syntax), code(register.encoding)]]),
    titled("Classes", links("classes", names(TARGET.classes.filter(it => it.members.includes(register.name))))),
    titled("Parts", table(["Index", "Register"],
      register.parts.map(([index, part]) => [code(index), link("registers", part)]))),
    titled("Part of", links("registers",
      names(TARGET.registers.filter(it => it.parts.some(([, part]) => part === register.name))))),
    titled("Aliases", links("registers", register.aliases)),
  ];
}

function classDetail(it) {
  return [
    table(["Types", "Bits", "Alignment", "Allocatable"],
      [[code(it.syntax), it.size, it.alignment, it.isAllocatable ? "yes" : "no"]]),
    titled("Members, in allocation order", links("registers", it.members)),
  ];
}

const DETAILS = {instructions: instructionDetail, registers: registerDetail, classes: classDetail};

// A search narrows the features, the processors or both: whichever it finds something in.
function matrix() {
  const matching = (items, text) => items.filter(it => words().some(word => text(it).toLowerCase().includes(word)));
  let features = matching(TARGET.features, it => it.key + " " + it.description);
  let processors = matching(TARGET.processors, it => it.name);
  if (words().length && !features.length && !processors.length) return element("p", {}, faint("Nothing matches."));
  if (!features.length) features = TARGET.features;
  if (!processors.length) processors = TARGET.processors;
  const sets = processors.map(it => new Set(it.features));
  const mark = it => it.name === state.name ? {class: "chosen"} : {};
  return [
    element("p", {}, faint("The features of each processor, implied ones included. Choose one to list its instructions.")),
    element("table", {class: "matrix"},
      element("thead", {}, element("tr", {}, element("th", {}), processors.map(it =>
        element("th", {scope: "col", ...mark(it)},
          element("a", {href: address({section: "instructions", cpu: it.name}), class: "mono"}, it.name))))),
      element("tbody", {}, [...features].sort((a, b) => a.key.localeCompare(b.key, "en", {numeric: true})).map(feature =>
        element("tr", {},
          element("th", {scope: "row", title: feature.description}, code(feature.key), " ", faint(feature.description)),
          processors.map((it, index) => element("td", mark(it), sets[index].has(feature.name) ? "\u25CF" : "")))))),
  ];
}

//
// The list.
//

const words = () => state.query.toLowerCase().split(/\s+/).filter(Boolean);

// A register has aliases too, but they are other registers.
const spellings = item => item.operands ? item.aliases.map(([text]) => text) : [];

function searchText(item) {
  item.text ??= [
    item.name, item.syntax, item.description, item.intrinsics, spellings(item), item.targetFlags,
    item.flags?.map(flagName), item.operands?.map(operand => operand[1]),
    item.patterns?.map(pattern => pattern[0]), TARGET.conditions[item.condition]?.predicates.map(([name]) => name),
  ].flat().join(" ").toLowerCase();
  return item.text;
}

// Exact names, mnemonics and intrinsics come first, then those that start so, then mentions in patterns.
function find() {
  const wanted = words();
  const available = TARGET.conditions.map(it => it.yes.includes(state.cpu) || it.undecided.includes(state.cpu));
  const ranks = [[], [], [], []];
  for (const item of TARGET[state.section]) {
    if (state.cpu && state.section === "instructions" && !available[item.condition]) continue;
    if (!wanted.every(word => searchText(item).includes(word))) continue;
    const names = wanted.length
      ? [item.name, item.syntax, spellings(item), item.intrinsics ?? []].flat()
        .map(text => text.trim().toLowerCase().split(/\s/)[0])
      : [];
    const rank = names.includes(wanted[0]) ? 0
      : names.some(name => name.startsWith(wanted[0])) ? 1
      : names.some(name => name.includes(wanted[0])) ? 2 : 3;
    ranks[rank].push(item);
  }
  return ranks.flat();
}

// Only the rows in sight exist.
function drawRows() {
  const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - 5);
  const visible = shown.slice(first, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 10);
  rows.replaceChildren(...visible.map((item, offset) => element("a", {
    id: "row-" + (first + offset), class: "row", role: "option", tabindex: -1,
    href: address({...state, name: item.name}), style: `top: ${(first + offset) * ROW_HEIGHT}px`,
    "aria-selected": first + offset === chosen, "aria-posinset": first + offset + 1, "aria-setsize": shown.length,
  }, element("b", {}, item.name), code(oneLine(item.syntax)))));
}

function showList(isNewList) {
  const all = TARGET[state.section];
  if (isNewList) {
    shown = find();
    rows.style.height = shown.length * ROW_HEIGHT + "px";
    count.textContent = shown.length === all.length ? `${all.length} in all` : `${shown.length} of ${all.length}`;
  }
  const item = state.name ? all.find(it => it.name === state.name) : shown[0];
  chosen = shown.indexOf(item);
  const top = Math.max(0, chosen) * ROW_HEIGHT;
  list.scrollTop = isNewList ? top - list.clientHeight / 2
    : Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
  list.setAttribute("aria-activedescendant", chosen < 0 ? "" : "row-" + chosen);
  drawRows();
  if (!item) return faint(state.name ? `There is no ${state.name}.` : "Nothing matches.");
  document.title = `${item.name} \u00B7 ${TARGET.name} reference`;
  return [element("h2", {}, item.name), DETAILS[state.section](item)];
}

function show(next) {
  const isNewList = ["section", "query", "cpu"].some(key => next[key] !== state[key]);
  state = next;
  const isMatrix = state.section === "processors";
  if (search.value !== state.query) search.value = state.query;
  processor.value = state.cpu;
  processor.hidden = state.section !== "instructions";
  document.querySelector("aside").hidden = isMatrix;
  document.title = `${TARGET.name} reference`;
  for (const tab of document.querySelectorAll("nav a")) {
    if (tab.hash === "#" + state.section) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  detail.className = isMatrix ? "wide" : "";
  detail.replaceChildren(...[isMatrix ? matrix() : showList(isNewList)].flat(Infinity));
  detail.scrollTo(0, 0);
  detail.querySelector("th.chosen")?.scrollIntoView({inline: "center", block: "nearest"});
}

// Typing and the arrow keys leave no trail in the history.
function change(differences) {
  show({...state, ...differences});
  history.replaceState(null, "", address(state));
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === processor) return;
  const page = Math.floor(list.clientHeight / ROW_HEIGHT);
  const steps = {ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page};
  if (event.target !== search) Object.assign(steps, {Home: -Infinity, End: Infinity});
  if (event.key === "/" && event.target !== search) {
    search.focus();
    search.select();
  } else if (event.key === "Escape") {
    change({query: ""});
  } else if (event.key === "Enter" && (event.target === search || event.target === list)) {
    detail.focus();
  } else if (event.key in steps && state.section !== "processors" && shown.length && !detail.contains(event.target)) {
    change({name: shown[Math.max(0, Math.min(shown.length - 1, chosen + steps[event.key]))].name});
  } else {
    return;
  }
  event.preventDefault();
}

// The system's theme, until the reader chooses. Storage may be refused to a page from a file.
function startTheme() {
  const page = document.documentElement.dataset;
  const stored = access => {
    try {
      return access(localStorage);
    } catch {
      return null;
    }
  };
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.onchange = () => {
    page.theme = stored(it => it.getItem("jtblgen-theme")) ?? (system.matches ? "dark" : "light");
  };
  system.onchange();
  document.getElementById("theme").onclick = () => {
    page.theme = page.theme === "dark" ? "light" : "dark";
    stored(it => it.setItem("jtblgen-theme", page.theme));
  };
}

startTheme();
processor.append(...TARGET.processors.map(it => element("option", {value: it.name}, it.name)));
processor.onchange = () => change({cpu: processor.value, name: ""});
search.oninput = () => change({query: search.value, name: ""});
list.onscroll = drawRows;
addEventListener("resize", drawRows);
addEventListener("keydown", onKey);
addEventListener("hashchange", () => show(readAddress()));
show(readAddress());
