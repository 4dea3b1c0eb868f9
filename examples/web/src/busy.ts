// Counts the work in hand. The styles show a wait that is long, and the tests wait for its end.

let count = 0;

export async function whileBusy<T>(work: Promise<T>) {
  count++;
  document.body.dataset.busy = "";
  try {
    return await work;
  } finally {
    // Work that follows on from this has begun by then.
    setTimeout(() => --count || delete document.body.dataset.busy);
  }
}
