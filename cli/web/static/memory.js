// What the browser keeps between visits. A browser that refuses to keep anything still plays.

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`hexsolve.${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`hexsolve.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
