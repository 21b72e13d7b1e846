// The page's own elements.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}`);
  return found;
}

export const stage = element("stage", HTMLElement);
export const canvas = element("screen", HTMLCanvasElement);
const problem = element("problem", HTMLElement);
problem.addEventListener("click", () => showProblem(undefined));

/** @param {unknown} error what went wrong, or undefined if nothing has */
export function showProblem(error) {
  problem.textContent = error instanceof Error ? error.message : String(error ?? "");
  problem.hidden = error === undefined;
}

/** @returns {[number, number]} the stage's size, in the display's own pixels */
export function displaySize() {
  return [Math.round(stage.clientWidth * devicePixelRatio), Math.round(stage.clientHeight * devicePixelRatio)];
}
