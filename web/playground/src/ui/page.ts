/** Finding the page's elements, and telling the user things. All that is told is set as text. */

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message.replace(/^THREE\.\w+: /, "") : String(error);
}

/** It stays until it is dismissed, or something else is told. */
export function tell(text: string, tone: "calm" | "alarm" = "calm"): void {
  element("notice").hidden = false;
  element("notice").className = tone;
  setText("notice-text", text);
}

export function dismiss(): void {
  element("notice").hidden = true;
  setText("notice-text", "");
}

/** Covers the page with the reason that it cannot go on, or with no reason uncovers it. */
export function setCurtain(reason?: string): void {
  setText("curtain-text", reason ?? "");
  element("curtain").hidden = reason === undefined;
  element("stage").inert = element("panel").inert = reason !== undefined;
}
