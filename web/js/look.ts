// How the page looks: each choice is a `data-` attribute of the root, which the styles read, and is remembered.

const CHOICES = ["theme", "type"] as const;
type Choice = (typeof CHOICES)[number];

const key = (choice: Choice) => `coroscope.${choice}.v1`;
const { dataset } = document.documentElement;

/** The empty string stands for the default. */
export function look(choice: Choice): string {
  return dataset[choice] ?? "";
}

export function setLook(choice: Choice, value: string): void {
  dataset[choice] = value;
  withStorage((storage) => storage.setItem(key(choice), value));
}

export function applyLook(): void {
  withStorage((storage) => CHOICES.forEach((choice) => (dataset[choice] = storage.getItem(key(choice)) ?? "")));
}

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // A browser that keeps nothing still shows the choice until the page is closed.
  }
}
