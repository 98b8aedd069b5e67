// Builds elements. Strings become text nodes, so a player's name can never become markup.

/** html("button", { class: "big", onclick: play }, "Jouer") */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes = {}, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  append(element, children);
  return element;
}

/** Appends children, and arrays of them. One that is `false` is left out. */
export function append(element, children) {
  element.append(...children.flat().filter((child) => child !== false));
}

export function picture(name, className = false) {
  return html("img", { src: pictureUrl(name), alt: "", class: className });
}

export function pictureUrl(name) {
  return new URL(`../img/${name}.svg`, import.meta.url).href;
}

export function button(label, className, onclick) {
  return html("button", { type: "button", class: className, onclick }, label);
}

export function form(className, onSubmit, ...children) {
  function onsubmit(event) {
    event.preventDefault();
    onSubmit(event);
  }
  return html("form", { class: className, novalidate: true, onsubmit }, ...children);
}

export function field(label, input, advice = false) {
  if (!advice) return html("label", {}, label, input);
  const id = `advice-${input.name}`;
  input.setAttribute("aria-describedby", id);
  return html("div", {}, field(label, input), html("small", { id, class: "advice" }, advice));
}

/** A password field, with a button that shows what is typed. */
export function secretField(label, input, advice = false) {
  const eye = button("", "link eye", () => reveal(input.type === "password"));
  function reveal(isShown) {
    input.type = isShown ? "text" : "password";
    eye.textContent = isShown ? "Cacher" : "Afficher";
  }
  // Once it is text, a phone would capitalise and correct it.
  fill(input, { autocapitalize: "none", autocorrect: "off", spellcheck: "false" }, []);
  reveal(false);
  return html("div", { class: "secret" }, field(label, input, advice), eye);
}

/** Gives the `input` and the `element` of the box that makes a sign-in outlast the browser. */
export function stayOption() {
  const input = html("input", { type: "checkbox" });
  const advice = html("small", { class: "advice" }, "Seulement sur un appareil à vous.");
  const label = html("span", {}, "Rester connecté ", advice);
  return { input, element: html("label", { class: "stay" }, input, label) };
}

/** A radio button that shows as its label alone. CSS styles `.option :checked + span`. */
export function option(label, attributes, className = "") {
  const radio = html("input", { type: "radio", ...attributes });
  return html("label", { class: `option ${className}` }, radio, html("span", {}, label));
}

/** Radio buttons that look like tabs. `choices` is { value: { label } }. */
export function tabs(name, choices, chosen, onChoice) {
  const tab = ([value, { label }]) =>
    option(label, { name, checked: value === chosen, onchange: () => onChoice(value) });
  const group = { class: "tabs", role: "radiogroup", "aria-label": name };
  return html("div", group, Object.entries(choices).map(tab));
}

/** A list of labels with their values: facts({ Niveau: 2 }, "tally") */
export function facts(values, className = false) {
  const fact = ([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value));
  return html("dl", { class: className }, Object.entries(values).map(fact));
}

/** Text for screen readers alone. */
export function unseen(text) {
  return html("span", { class: "unseen" }, text);
}

/** Not `disabled`, which would drop the keyboard's focus. guards.js stops the clicks. */
export function enable(control, enabled) {
  control.setAttribute("aria-disabled", !enabled);
}

/** For a button's `onmousedown`: a click or a tap on it leaves the focus where it is. */
export function keepFocus(event) {
  event.preventDefault();
}

/** Leaves the same text alone, so that a selection or a screen reader keeps its place. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Scrolls no more than it must. Where they do not all fit, the later ones win. */
export function bringInSight(...elements) {
  for (const element of elements) element.scrollIntoView({ block: "nearest" });
}

export function range(length) {
  return Array.from({ length }, (_, index) => index);
}
