// Orders a module's functions so that gzip makes it small.
//
// gzip can refer only to the last 32 kB, and the linker leaves similar functions, such as the instances of one generic
// function, far apart. So this is a greedy nearest-neighbour search: the next function is always the one that, for its
// size, has most in common with those just before it.

/** How many bytes in a row two functions must have in common for it to count. */
const GRAM_BYTES = 8;
/** A run of bytes that is in more functions than this is at hand wherever a function stands. */
const MOST_HOLDERS = 1000;
/** A little less than gzip's window, since the next function takes room in it too. */
const WINDOW_BYTES = 28_000;

/** A run of bytes, or n-gram, that several functions hold. */
interface Gram {
  holders: number[];
  /** How many of the holders are in the window. */
  inWindow: number;
}

/** The indices of `bodies`, in their new order. */
export function orderBySimilarity(bodies: Buffer[]): number[] {
  const grams = sharedGrams(bodies);
  const likeness = new Float64Array(bodies.length);
  const count = (index: number, change: 1 | -1) => {
    for (const gram of grams[index]!) {
      const wasAtHand = gram.inWindow > 0;
      gram.inWindow += change;
      if (wasAtHand === gram.inWindow > 0) continue;
      // A rare gram weighs more, as there are few other chances to use it.
      const weight = change / Math.sqrt(gram.holders.length);
      for (const holder of gram.holders) likeness[holder]! += weight / Math.sqrt(bodies[holder]!.length);
    }
  };

  const [order, left] = [[] as number[], [...bodies.keys()]];
  let [windowStart, windowBytes] = [0, 0];
  while (left.length > 0) {
    let best = 0;
    for (let at = 1; at < left.length; at++) if (likeness[left[at]!]! > likeness[left[best]!]!) best = at;
    const next = left.splice(best, 1)[0]!;
    while (windowBytes > 0 && windowBytes + bodies[next]!.length > WINDOW_BYTES) {
      const oldest = order[windowStart++]!;
      windowBytes -= bodies[oldest]!.length;
      count(oldest, -1);
    }
    order.push(next);
    windowBytes += bodies[next]!.length;
    count(next, 1);
  }
  return order;
}

/** For each function, the grams that it shares with a few others. */
function sharedGrams(bodies: Buffer[]): Gram[][] {
  const byHash = new Map<number, Gram>();
  bodies.forEach((body, index) => {
    for (let start = 0; start + GRAM_BYTES <= body.length; start++) {
      let hash = 0;
      for (let at = start; at < start + GRAM_BYTES; at++) hash = Math.imul(hash + body[at]! + 1, 0x9e3779b1);
      // A quarter of all grams tells as much, and is quicker.
      if (hash >>> 30 !== 0) continue;
      const gram = byHash.get(hash);
      if (!gram) byHash.set(hash, { holders: [index], inWindow: 0 });
      else if (gram.holders.at(-1) !== index) gram.holders.push(index);
    }
  });
  const grams = bodies.map((): Gram[] => []);
  for (const gram of byHash.values()) {
    if (gram.holders.length < 2 || gram.holders.length > MOST_HOLDERS) continue;
    for (const holder of gram.holders) grams[holder]!.push(gram);
  }
  return grams;
}
