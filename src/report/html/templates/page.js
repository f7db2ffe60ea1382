"use strict";
// The page reads and filters without this. It adds the evidence that a value points at.
document.documentElement.classList.add("has-script");

const tip = document.getElementById("tip");
let current = null;

const placesOf = (value) =>
  (value.dataset.to?.split(" ") ?? []).flatMap((number) => [
    ...value.closest("article").querySelectorAll(`[data-is~="${number}"]`),
  ]);

function clear() {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  current?.removeAttribute("aria-describedby");
  current = null;
  tip.hidden = true;
}

function light(value) {
  clear();
  current = value;
  // The browser's own tooltip would cover this one.
  value.dataset.why ??= value.title;
  value.removeAttribute("title");
  value.setAttribute("aria-describedby", "tip");
  const places = placesOf(value);
  for (const place of places) place.classList.add("lit");
  tip.replaceChildren(value.dataset.why);
  // The evidence is quoted when it is out of sight, as on a phone, where the block is far above.
  const rows = new Set(places.slice(0, 2).filter((place) => !isInSight(place)).map((place) => place.closest("p")));
  for (const row of rows) tip.append(row.cloneNode(true));
  for (const place of places) (place.closest("details:not([open])") ?? place.closest("p")).classList.add("lit");
  value.classList.add("lit");
  tip.hidden = false;
  placeTip(value);
}

function isInSight(place) {
  if (place.closest("details:not([open])")) return false;
  const [box, frame] = [place, place.closest(".block")].map((element) => element.getBoundingClientRect());
  return box.top >= Math.max(0, frame.top) && box.bottom <= Math.min(innerHeight, frame.bottom);
}

function placeTip(value) {
  const [box, gap] = [value.getBoundingClientRect(), 8];
  const left = Math.max(gap, Math.min(box.left, document.documentElement.clientWidth - tip.offsetWidth - gap));
  const fitsBelow = box.bottom + gap + tip.offsetHeight < innerHeight;
  tip.style.left = `${scrollX + left}px`;
  tip.style.top = `${scrollY + (fitsBelow ? box.bottom + gap : box.top - gap - tip.offsetHeight)}px`;
}

for (const type of ["mouseover", "focusin", "click"]) {
  document.addEventListener(type, ({ target }) => {
    const value = target.closest("article mark");
    if (value) light(value);
    else if (current) clear();
  });
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && clear());

// A cause in the chart leads to its cases.
for (const link of document.querySelectorAll("a[data-shows]")) {
  link.addEventListener("click", () => document.getElementById(`only-${link.dataset.shows}`)?.click());
}
