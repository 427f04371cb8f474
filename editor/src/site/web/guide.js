// The guide's search, language switch, sounds and animation switch. Every page can be read without it.
// Content reaches the page only as textContent.
"use strict";

const MOST_RESULTS = 100;
const byId = (id) => document.getElementById(id);

if (byId("entrance")) {
  goToReadersLanguage();
} else {
  setUpSearch();
  keepPlaceAcrossLanguages();
  setUpSounds();
  setUpMotion();
}

function goToReadersLanguage() {
  const links = [...document.querySelectorAll("a[hreflang]")];
  const base = (tag) => tag.toLowerCase().split("-")[0];
  const best = (wanted) =>
    links.find((link) => link.hreflang.toLowerCase() === wanted.toLowerCase()) ??
    links.find((link) => base(link.hreflang) === base(wanted));
  location.replace(([...navigator.languages, "en"].map(best).find(Boolean) ?? links[0]).href);
}

// Width, case, accents and the two kinds of kana make no difference.
function fold(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").normalize("NFC");
  return plain.replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60)).replaceAll("_", " ");
}

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function setUpSearch() {
  const [input, results, count, page] = ["search", "results", "count", "page"].map(byId);
  const index = FINDS.map((find) => ({ find, name: fold(find.name), also: fold(find.also), text: fold(find.text) }));
  let scrollBefore = 0;

  function search(query) {
    const words = query.split(/\s+/);
    const rank = ({ name, also, text }) => {
      const isIn = (field) => words.every((word) => field.includes(word));
      const tests = [name === query, name.startsWith(query), isIn(name), isIn(`${name} ${also}`), isIn(`${name} ${also} ${text}`)];
      return tests.indexOf(true);
    };
    const ranked = index.map((entry) => [rank(entry), entry.find]).filter(([rank]) => rank >= 0);
    return ranked.sort(([one], [other]) => one - other).map(([, find]) => find);
  }

  function row(find) {
    const link = Object.assign(element("a", "card", ""), { href: find.href });
    if (find.picture) link.append(Object.assign(new Image(), { src: find.picture, alt: "" }));
    link.append(element("strong", "", find.name), element("span", "weak", find.kind));
    if (find.text) link.append(element("p", "weak", find.text));
    const item = element("li", "", "");
    item.append(link);
    return item;
  }

  function show() {
    const query = fold(input.value).trim();
    const found = query ? search(query) : [];
    const wasSearching = page.hidden;
    if (!wasSearching) scrollBefore = scrollY;
    results.replaceChildren(...found.slice(0, MOST_RESULTS).map(row));
    count.textContent = !query ? "" : found.length ? count.dataset.some.replace("{K}", found.length) : count.dataset.none;
    page.hidden = Boolean(query);
    results.hidden = !query;
    if (query || wasSearching) scrollTo(0, query ? 0 : scrollBefore);
  }

  function clear() {
    input.value = "";
    show();
  }

  input.form.hidden = false;
  input.addEventListener("input", show);
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    results.querySelector("a")?.click();
  });
  // The link may lead into this very page, which must show again first.
  results.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      clear();
      location.assign(link.href);
    }
  });
  addEventListener("keydown", (event) => {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const stops = [input, ...results.querySelectorAll("a")];
    const at = stops.indexOf(document.activeElement);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "/" && at !== 0) {
      input.focus();
    } else if (event.key === "Escape" && page.hidden) {
      clear();
      input.focus();
    } else if (step && at >= 0) {
      stops[at + step]?.focus();
    } else {
      return;
    }
    event.preventDefault();
  });
}

// Anchors are the same in every language, so the link can take along whatever is in view.
function keepPlaceAcrossLanguages() {
  function place() {
    const edge = document.querySelector(".bar").offsetHeight;
    const isInView = (part) => part.getBoundingClientRect().bottom > edge + 24 && part.getBoundingClientRect().top < innerHeight;
    const target = document.querySelector("#page :target");
    if (target && isInView(target)) return target;
    return scrollY > 0 ? [...document.querySelectorAll("#page [id]")].find(isInView) : null;
  }
  for (const link of document.querySelectorAll(".languages a")) {
    link.addEventListener("click", () => (link.hash = place()?.id ?? ""));
  }
}

function setUpSounds() {
  const player = document.body.appendChild(Object.assign(new Audio(), { id: "player" }));
  const unmark = () => document.querySelector(".playing")?.classList.remove("playing");
  for (const name of ["ended", "error"]) player.addEventListener(name, unmark);
  for (const link of document.querySelectorAll("a.sound")) {
    link.setAttribute("role", "button");
    link.addEventListener("click", (event) => {
      event.preventDefault();
      unmark();
      link.classList.add("playing");
      player.src = link.href;
      // A quicker second click interrupts this one, which is no fault.
      player.play().catch(() => {});
    });
    link.addEventListener("keydown", (event) => {
      if (event.key === " ") {
        event.preventDefault();
        link.click();
      }
    });
  }
  const songs = [...document.querySelectorAll("audio[controls]")];
  for (const song of songs) {
    song.addEventListener("play", () => songs.filter((other) => other !== song).forEach((other) => other.pause()));
  }
}

// Sprites follow the system's wish for less motion, until the reader says otherwise.
function setUpMotion() {
  const KEY = "cartwright-motion";
  const sources = document.querySelectorAll("picture source");
  const box = byId("motion").querySelector("input");
  const apply = () => sources.forEach((source) => (source.media = box.checked ? "all" : "not all"));
  let chosen = null;
  try {
    chosen = localStorage.getItem(KEY);
  } catch {
    // The choice then lasts for this page only.
  }
  byId("motion").hidden = sources.length === 0;
  box.checked = chosen ? chosen === "on" : !matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (chosen) apply();
  box.addEventListener("change", () => {
    apply();
    try {
      localStorage.setItem(KEY, box.checked ? "on" : "off");
    } catch {
      // As above.
    }
  });
}
