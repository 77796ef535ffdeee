// Light or dark, and the colours that the canvases use in each.

import { computed, effect, signal } from "@preact/signals";

const LIGHT = {
  paper: "#ffffff",
  ink: "#1d212b",
  floor: "#f1f0eb",
  wall: "#2b3040",
  shadow: "#b4b9c8",
  slope: "#6b4a5e",
  route: "#1467d6",
  start: "#0fae7b",
  end: "#d63418",
  best: "#8fbcf7",
  fresh: "#8a3ff0",
  terrain: ["#ebe2c8", "#b0976a"],
  areas: ["#8ccbf0", "#8fcb96", "#e6c36a", "#c9a2dc"],
  explored: ["#ffeab5", "#ffc9b3", "#f2b9e0", "#c9bafa"],
  heat: ["#fff0a8", "#ffb877", "#f2798b", "#a866d1", "#5a5fd0"],
  light: ["#ffd966", "#fff8dc"],
  trail: ["#ffc24d", "#fa8570", "#d765c0", "#8f6cf0"],
  portals: ["#9b3de0", "#e07a00", "#0795b0", "#d62f8c"],
  body: ["#1467d6", "#8fc0fa"],
};

export type Palette = typeof LIGHT;

const DARK: Palette = {
  paper: "#161922",
  ink: "#e9ecf4",
  floor: "#222633",
  wall: "#8992ab",
  shadow: "#0b0d12",
  slope: "#b3b9d0",
  route: "#7cc4ff",
  start: "#2fdca2",
  end: "#ff6b52",
  best: "#2c62a8",
  fresh: "#ffd98a",
  terrain: ["#2b2f36", "#655f55"],
  areas: ["#17557d", "#235c3a", "#6e571c", "#5b3a70"],
  explored: ["#27305c", "#46337d", "#79388a", "#ad4a78"],
  heat: ["#f0b85a", "#d9695f", "#9a4188", "#4f3487", "#242b58"],
  light: ["#d9a83f", "#4b4330"],
  trail: ["#4d49b8", "#9347b5", "#d65588", "#f09a5c"],
  portals: ["#cf94ff", "#ffb454", "#4fd6ee", "#ff86c6"],
  body: ["#7cc4ff", "#2b5ca8"],
};

const system = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(system.matches);
system.addEventListener("change", () => (isSystemDark.value = system.matches));

/** The visitor's choice, where it differs from the system's. */
export const theme = signal<"light" | "dark" | null>(null);
export const isDark = computed(() => (theme.value ? theme.value === "dark" : isSystemDark.value));
export const palette = computed(() => (isDark.value ? DARK : LIGHT));

export function switchTheme(): void {
  const other = isDark.value ? "light" : "dark";
  theme.value = isDark.value === isSystemDark.value ? other : null;
}

effect(() => {
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
});
