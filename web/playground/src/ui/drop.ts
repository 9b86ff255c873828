/** Files: dropped anywhere on the page, or chosen with the button. */
import type { Actions } from "./actions.ts";
import { element, tell } from "./page.ts";

export function attachFiles(actions: Actions): void {
  const chooser = element("file") as HTMLInputElement;
  const hint = element("drop-hint");

  function openModelAmong(list?: FileList | null): void {
    const files = [...(list ?? [])];
    const file = files.find(({ name }) => /\.(glb|gltf|vrm)$/i.test(name)) ?? files.at(0);
    if (file) void actions.open(file);
    else tell("That is not a file. Save the model, and then drop its .glb here.", "alarm");
  }

  element("open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.length) openModelAmong(chooser.files);
    chooser.value = ""; // or choosing the same file again would do nothing
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    hint.hidden = false;
  });
  addEventListener("dragleave", (event) => (hint.hidden = event.relatedTarget === null));
  addEventListener("drop", (event) => {
    event.preventDefault();
    hint.hidden = true;
    openModelAmong(event.dataTransfer?.files);
  });
}
