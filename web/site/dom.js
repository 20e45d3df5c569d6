// Finding and making elements. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

const NOTICE_MILLISECONDS = 8000;

/**
 * Shows a message for a while.
 * @param {string} message
 */
export function notify(message) {
  const notice = make("p", "notice", message);
  byId("notices", HTMLElement).replaceChildren(notice);
  // Only so does it lie over an open dialog.
  notice.popover = "manual";
  notice.showPopover();
  setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
}

/**
 * Hands the player a file.
 * @param {string} name
 * @param {BlobPart} contents
 */
export function saveAs(name, contents) {
  const url = URL.createObjectURL(new Blob([contents]));
  Object.assign(make("a", ""), { href: url, download: name }).click();
  URL.revokeObjectURL(url);
}

/**
 * Makes a button open the page's file picker.
 * @type {(button: HTMLElement, onPick: (files: File[]) => void) => void}
 */
export function pickFiles(button, onPick) {
  const picker = byId("picker", HTMLInputElement);
  button.onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) onPick([...picker.files]);
    // So that the same file can be chosen again.
    picker.value = "";
  };
}

/** Shows the sentence that an error carries. @param {Error} error */
export const report = (error) => notify(error.message);
