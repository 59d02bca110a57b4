// A step along the rail replaces what a pane holds. If that had the focus, what takes its place gets it.

let watcher: MutationObserver | undefined;

addEventListener("focusin", ({ target }) => {
  watcher?.disconnect();
  const pane = target instanceof Element && target.closest(".pane");
  if (!pane) return;
  watcher = new MutationObserver(() => {
    const isLost = !target.isConnected && document.hasFocus() && document.activeElement === document.body;
    if (isLost) pane.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
  });
  watcher.observe(pane, { childList: true, subtree: true });
});
