// A link may lead into a folded part, or to one. Paper cannot be unfolded later.
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const fold = target?.closest("details") ?? target?.querySelector("details");
  if (!fold) return;
  fold.open = true;
  target.scrollIntoView();
}
addEventListener("hashchange", unfoldTarget);
addEventListener("load", unfoldTarget);
addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
});
