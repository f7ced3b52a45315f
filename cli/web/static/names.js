// What the page calls each seat of the game or the set-up that it shows.

const SHORT = 14;
const FOR_YOU = { holds: "hold", is: "are", has: "have", was: "were", wins: "win" };

let names = [];
let you = null; // the seat that is called You

function usualName({ match, seats }, seat) {
  if (!match || (match.seats.includes(seat) && match.seats.length > 1)) return `Seat ${seat}`;
  if (match.seats.includes(seat)) return "You";
  return seats.length - match.seats.length > 1 ? `Engine ${seat}` : "Engine";
}

/** Two of one name get their seats' numbers. A seat with none is null. */
export function apart(given) {
  const all = given.map((name, seat) => name ?? `Seat ${seat}`);
  const key = (name) => name.trim().toLowerCase();
  return all.map((name, seat) => (all.filter((other) => key(other) === key(name)).length > 1 ? `${name} (${seat})` : name));
}

export function useNamesOf(view) {
  names = apart(view.names.map((name, seat) => name || usualName(view, seat)));
  you = names.findIndex((name, seat) => name === "You" && !view.names[seat]);
}

export const seatName = (seat) => names[seat] ?? `Seat ${seat}`;
export const whose = (seat) => (seat === you ? "Your" : `${seatName(seat)}'s`);

/** Its end is kept, which may be all that tells it from another. */
export function shortName(seat) {
  const letters = [...seatName(seat)];
  return letters.length > SHORT ? `${letters.slice(0, SHORT - 5).join("")}…${letters.slice(-4).join("")}` : seatName(seat);
}

/** A sentence that speaks of seats by number, as the server's do, with their names instead. */
export const withNames = (sentence) =>
  sentence.replace(/\b([Ss])eat (\d)\b('s| (?:holds|is|has|was|wins)\b)?/g, (words, initial, number, rest = "") => {
    const seat = Number(number);
    if (seatName(seat) === `Seat ${seat}`) return words;
    if (seat !== you) return seatName(seat) + rest;
    return (initial === "S" ? "You" : "you") + (rest === "'s" ? "r" : rest && ` ${FOR_YOU[rest.trim()]}`);
  });
