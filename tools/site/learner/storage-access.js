// Reading and writing localStorage without ever throwing.

// Storage may be refused or full. The page then remembers until it is closed.
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const readEntries = () => attempt(() => Object.entries(localStorage));

// `changes` are [name, text] pairs, where no text removes the name.
export function writeEntries(changes) {
  for (const [name, text] of changes)
    attempt(() => (text ? localStorage.setItem(name, text) : localStorage.removeItem(name)));
}
