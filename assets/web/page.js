// Shows one step at a time. Without this script, the steps stand one below the other.
"use strict";

const SWIPE = 50; // pixels
const steps = [...document.querySelectorAll("section")];
const links = [...document.querySelectorAll("#outline a")];
const [back, next, slider, position, outline] = ["back", "next", "slider", "position", "outline"]
  .map((id) => document.getElementById(id));
let current = 0; // from 1, as in the address

function stepOf(address) {
  return parseInt(address.hash.slice(1), 10) || 1;
}

function show(wanted) {
  const number = Math.min(Math.max(wanted, 1), steps.length);
  outline.open = false;
  if (number === current) return;
  // A line that is revealed leaves the slide where it is, unless the line is out of sight.
  const reveals = number === current + 1 && steps[current - 1]?.classList.contains("partial");
  const top = reveals ? scrollY : 0;
  current = number;
  steps.forEach((step, index) => { step.hidden = index + 1 !== current; });
  scrollTo(0, top);
  if (reveals) {
    const shown = steps[current - 1].querySelectorAll(".text > :not(.later)");
    shown[shown.length - 1].scrollIntoView({ block: "nearest" });
  }
  back.disabled = current === 1;
  next.disabled = current === steps.length;
  slider.value = current;
  slider.style.setProperty("--done", `${(100 * (current - 1)) / (steps.length - 1 || 1)}%`);
  position.textContent = `${current} of ${steps.length}`;
  const scene = links.filter((link) => stepOf(link) <= current).pop();
  links.forEach((link) => link.setAttribute("aria-current", link === scene));
}

let addressTimer;

function go(number) {
  show(number);
  // Browsers limit how often the address may change, and a held key would pass that limit.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${current}`), 150);
}

function destination(event) {
  switch (event.key) {
    case "ArrowRight": case "PageDown": return current + 1;
    case "ArrowLeft": case "PageUp": return current - 1;
    case "Home": return 1;
    case "End": return steps.length;
    case "Escape": return current;
    case " ":
      if (event.target.closest("button, summary")) return null;
      return current + (event.shiftKey ? -1 : 1);
    default: return null;
  }
}

addEventListener("keydown", (event) => {
  const number = destination(event);
  if (number === null || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(number);
});

// Two fingers zoom, and one finger then moves the enlarged page: neither is a swipe.
let touched = null;
addEventListener("touchstart", (event) => {
  const swipes = event.touches.length === 1 && visualViewport.scale < 1.05;
  touched = swipes && !event.target.closest("nav") ? event.touches[0] : null;
});
addEventListener("touchend", (event) => {
  if (!touched) return;
  const across = event.changedTouches[0].clientX - touched.clientX;
  const down = event.changedTouches[0].clientY - touched.clientY;
  if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(down))) go(current - Math.sign(across));
});

back.addEventListener("click", () => go(current - 1));
next.addEventListener("click", () => go(current + 1));
slider.addEventListener("input", () => go(slider.valueAsNumber));
addEventListener("click", (event) => {
  if (!event.target.closest("summary")) outline.open = false;
});
addEventListener("hashchange", () => go(stepOf(location)));

document.documentElement.classList.add("stepping");
outline.hidden = links.length === 0;
slider.max = steps.length;
show(stepOf(location));
