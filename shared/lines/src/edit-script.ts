/** A search that has tried this many edits settles for its best so far. That keeps the whole comparison linear. */
const MAX_COST = 256;
const FAR = 0x7fff_ffff;

type Box = [left: number, top: number, right: number, bottom: number];

/**
 * Which items of `a` to remove and which of `b` to add, by Myers's algorithm in linear space. Ties fall as they do in
 * git. The script is the shortest there is, unless that has over twice `MAX_COST` edits.
 */
export function editScript(a: number[], b: number[]): [removed: Uint8Array, added: Uint8Array] {
  const [removed, added] = [new Uint8Array(a.length), new Uint8Array(b.length)];
  // For each diagonal x - y, counted from `zero`, the furthest x that the search from each corner has reached.
  const zero = b.length + 1;
  const forward = new Int32Array(a.length + b.length + 3);
  const backward = new Int32Array(forward.length);

  function middleOf(left: number, top: number, right: number, bottom: number): [x: number, y: number] {
    const [lowest, highest] = [zero + left - bottom, zero + right - top];
    let [low, high] = [zero + left - top, zero + left - top];
    let [backLow, backHigh] = [zero + right - bottom, zero + right - bottom];
    const isOdd = (low - backLow) % 2 !== 0;
    forward[low] = left;
    backward[backLow] = right;
    for (let cost = 1; cost <= MAX_COST; cost++) {
      if (low > lowest) forward[--low - 1] = -1;
      else low++;
      if (high < highest) forward[++high + 1] = -1;
      else high--;
      for (let k = high; k >= low; k -= 2) {
        let x = Math.max((forward[k - 1] as number) + 1, forward[k + 1] as number);
        let y = x - k + zero;
        for (; x < right && y < bottom && a[x] === b[y]; y++) x++;
        forward[k] = x;
        if (isOdd && k >= backLow && k <= backHigh && (backward[k] as number) <= x) return [x, y];
      }
      if (backLow > lowest) backward[--backLow - 1] = FAR;
      else backLow++;
      if (backHigh < highest) backward[++backHigh + 1] = FAR;
      else backHigh--;
      for (let k = backHigh; k >= backLow; k -= 2) {
        let x = Math.min(backward[k - 1] as number, (backward[k + 1] as number) - 1);
        let y = x - k + zero;
        for (; x > left && y > top && a[x - 1] === b[y - 1]; y--) x--;
        backward[k] = x;
        if (!isOdd && k >= low && k <= high && x <= (forward[k] as number)) return [x, y];
      }
    }

    let best = { progress: -1, x: left, y: top };
    for (let k = backHigh; k >= backLow; k -= 2) {
      const x = Math.max(backward[k] as number, left, top + k - zero);
      const progress = right + bottom - (2 * x - k + zero);
      if (progress > best.progress) best = { progress, x, y: x - k + zero };
    }
    for (let k = high; k >= low; k -= 2) {
      const x = Math.min(forward[k] as number, right, bottom + k - zero);
      const progress = 2 * x - k + zero - (left + top);
      if (progress > best.progress) best = { progress, x, y: x - k + zero };
    }
    return [best.x, best.y];
  }

  const boxes: Box[] = [[0, 0, a.length, b.length]];
  for (let box = boxes.pop(); box; box = boxes.pop()) {
    let [left, top, right, bottom] = box;
    for (; left < right && top < bottom && a[left] === b[top]; top++) left++;
    for (; left < right && top < bottom && a[right - 1] === b[bottom - 1]; bottom--) right--;
    if (left === right || top === bottom) {
      removed.fill(1, left, right);
      added.fill(1, top, bottom);
    } else {
      const [x, y] = middleOf(left, top, right, bottom);
      boxes.push([left, top, x, y], [x, y, right, bottom]);
    }
  }
  return [removed, added];
}
