// The review's marks and comments, which the browser keeps, and their copy as text.
// Content reaches the page only as textContent or a field's value.
"use strict";

const STORE = "cartwright-review-";
const byId = (id) => document.getElementById(id);
const cards = [...document.querySelectorAll(".change")];
let labels = {};

function load(key) {
  try {
    return JSON.parse(localStorage.getItem(STORE + key));
  } catch {
    return null;
  }
}

function save(key, value) {
  try {
    localStorage.setItem(STORE + key, JSON.stringify(value));
  } catch {
    byId("status").textContent = labels.not_kept;
  }
}

const markOf = (card) => card.dataset.mark ?? "";
const commentOf = (card) => card.querySelector("textarea");

function setMark(card, mark) {
  card.dataset.mark = mark;
  for (const button of card.querySelectorAll(".verdict button")) button.setAttribute("aria-pressed", button.value === mark);
}

function report() {
  const count = (mark) => `${mark || "-"} ${cards.filter((card) => markOf(card) === mark).length}`;
  const entry = (card) => {
    const comment = commentOf(card).value.trim();
    const line = `${markOf(card) || "-"} ${card.querySelector("h2").textContent} (${labels[card.dataset.kind]})`;
    return [line, ...(comment ? comment.split("\n").map((part) => `    ${part}`) : [])].join("\n");
  };
  const title = `${labels.title}: ${byId("project").textContent}`;
  return [title, ["○", "×", ""].map(count).join(", "), "", ...cards.map(entry), ""].join("\n");
}

function refresh() {
  byId("progress").textContent = `${cards.filter(markOf).length} / ${cards.length} ${labels.marked}`;
  byId("report").value = report();
}

function speak() {
  const option = byId("language").selectedOptions[0];
  labels = JSON.parse(option.dataset.labels);
  document.documentElement.lang = option.value;
  document.title = `${labels.title} · ${byId("project").textContent}`;
  for (const label of document.querySelectorAll("[data-label]")) label.textContent = labels[label.dataset.label];
  byId("status").textContent = "";
  refresh();
}

// A page on file:// may be refused the clipboard. The older command may still work, and a selection always does.
async function copy() {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(report());
  } catch {
    byId("report").focus({ preventScroll: true });
    byId("report").select();
    isCopied = document.execCommand("copy");
    if (isCopied) byId("copy").focus();
    else byId("report").scrollIntoView();
  }
  byId("status").textContent = isCopied ? labels.copied : labels.copy_by_hand;
}

for (const card of cards) {
  const kept = load(card.dataset.key);
  setMark(card, ["○", "×"].includes(kept?.mark) ? kept.mark : "");
  commentOf(card).value = kept?.comment ?? "";
  const keep = () => {
    byId("status").textContent = "";
    save(card.dataset.key, { mark: markOf(card), comment: commentOf(card).value });
    refresh();
  };
  commentOf(card).addEventListener("input", keep);
  for (const button of card.querySelectorAll(".verdict button")) {
    button.addEventListener("click", () => {
      setMark(card, markOf(card) === button.value ? "" : button.value);
      keep();
    });
  }
  for (const figure of card.querySelector(".views") ? card.querySelectorAll("figure") : []) {
    const other = figure.classList.contains("after") ? "before" : "after";
    figure.addEventListener("click", () => (card.querySelector(`[value="${other}"]`).checked = true));
  }
}

// A card that is marked meanwhile stays, so that a comment can follow the mark.
byId("open-only").addEventListener("change", ({ target }) => {
  for (const card of cards) card.hidden = target.checked && Boolean(markOf(card));
});
byId("copy").addEventListener("click", copy);
byId("language").addEventListener("change", () => {
  speak();
  save("language", byId("language").value);
});

const offered = [...byId("language").options].map((option) => option.value);
const wanted = [load("language"), ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]), "en"];
byId("language").value = wanted.find((tag) => offered.includes(tag)) ?? offered[0];
speak();
