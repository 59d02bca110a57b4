// Shows the `data-meaning` of whatever is under the pointer, or has the keyboard's focus.

const MARGIN = 8;

let tooltip: HTMLElement | undefined;

function hide(): void {
  tooltip?.remove();
  tooltip = undefined;
}

function show(target: EventTarget | null): void {
  hide();
  const term = target instanceof Element ? target.closest("[data-meaning]") : null;
  if (!term) return;
  const textContent = term.getAttribute("data-meaning");
  tooltip = Object.assign(document.createElement("div"), { className: "meaning", role: "tooltip", textContent });
  document.body.append(tooltip);
  const [word, box] = [term.getBoundingClientRect(), tooltip.getBoundingClientRect()];
  const left = Math.min(word.left, document.documentElement.clientWidth - box.width - MARGIN);
  const fitsAbove = word.top - box.height > MARGIN;
  tooltip.style.left = `${Math.max(MARGIN, left)}px`;
  tooltip.style.top = `${fitsAbove ? word.top - box.height - 4 : word.bottom + 4}px`;
}

addEventListener("pointerover", (event) => show(event.target));
addEventListener("focusin", ({ target }) => target instanceof Element && target.matches(":focus-visible") && show(target));
addEventListener("keydown", hide, true);
addEventListener("pointerdown", (event) => event.pointerType === "mouse" && hide());
addEventListener("scroll", hide, true);
