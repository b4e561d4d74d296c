import type { Page } from '@playwright/test';

/**
 * Taps the messages from the worker to the page; call it before the page opens. A progress bar lasts only as long as the
 * machine takes, so a test that acts on one holds back whatever follows the label that starts with `holdAfter`.
 */
export async function tapWorker(page: Page, holdAfter?: string) {
  await page.addInitScript((start) => {
    const line = { labels: [], held: [], start, holding: false };
    window.workerLine = line;
    window.Worker = class extends Worker {
      set onmessage(receive) {
        super.onmessage = (event) => {
          if (line.holding) return void line.held.push(() => this.ended || receive(event));
          const label = event.data.progress?.label ?? event.data.label;
          if (label) line.labels.push(label);
          line.holding = Boolean(line.start && label?.startsWith(line.start));
          receive(event);
        };
      }
      terminate() {
        this.ended = true;
        super.terminate();
      }
    };
  }, holdAfter);
  return {
    /** Delivers what was held back, and holds nothing more. */
    release: () =>
      page.evaluate(() => {
        Object.assign(window.workerLine, { holding: false, start: undefined });
        for (const deliver of window.workerLine.held.splice(0)) deliver();
      }),
    /** The progress labels since the last call, each once. */
    takeLabels: () => page.evaluate(() => [...new Set(window.workerLine.labels.splice(0))]),
  };
}
