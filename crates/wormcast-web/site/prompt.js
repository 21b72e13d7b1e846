// The form in which a name or a line of chat is typed. A canvas would bring up no phone's keyboard.

import { canvas, element } from "./page.js";

/** @import { Host } from "./host.js" */

const form = element("prompt", HTMLFormElement);
const answer = element("answer", HTMLInputElement);
const question = element("question", HTMLElement);

/** @param {Host} host */
export function showPrompt(host) {
  const [label, text, most] = host.prompt;
  if (question.textContent === (label ?? "")) return;
  question.textContent = label ?? "";
  form.hidden = label === undefined;
  if (form.hidden) return canvas.focus();
  answer.value = text;
  answer.dataset.most = most;
  answer.focus();
  answer.select();
}

/** @param {Host} host */
export function listenForAnswers(host) {
  /** @type {(event: Event, text?: string) => void} */
  const finish = (event, text) => {
    event.preventDefault();
    host.answer(text);
    showPrompt(host);
  };
  answer.addEventListener("input", (event) => {
    // An emoji or a letter with marks counts as one, which `maxLength` does not allow for.
    const excess = [...new Intl.Segmenter().segment(answer.value)][Number(answer.dataset.most)];
    if (excess && !(event instanceof InputEvent && event.isComposing)) answer.value = answer.value.slice(0, excess.index);
    host.draftAnswer(answer.value);
  });
  // A click on the game behind must not take the keys from the form.
  canvas.addEventListener("mousedown", (event) => form.hidden || event.preventDefault());
  canvas.addEventListener("focus", () => form.hidden || answer.focus());
  form.addEventListener("submit", (event) => finish(event, answer.value));
  form.addEventListener("reset", (event) => finish(event));
  form.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.key === "Escape") finish(event);
    // The key that opened it may still be down.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
  });
}
