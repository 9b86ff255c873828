/** The core's advice names the command's flags and rig files, for which the package has options. */
export function inPackageTerms(text: string): string {
  // Whatever else is in quotes is one of the user's names.
  return text.replace(/"[^"]*"|--height|in a rig file/g, (found) => TERMS.get(found) ?? found);
}

const TERMS = new Map([
  ["--height", "the height option"],
  ["in a rig file", "as a hint"],
]);
