import { Moon, Sun, SunMoon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "../ui/button.tsx";

const THEME_KEY = "belay.theme";
const THEMES = {
  system: { icon: SunMoon, next: "light" },
  light: { icon: Sun, next: "dark" },
  dark: { icon: Moon, next: "system" },
} as const;
type Theme = keyof typeof THEMES;

function storedTheme(): Theme {
  const theme = localStorage.getItem(THEME_KEY);
  return theme === "light" || theme === "dark" ? theme : "system";
}

document.documentElement.dataset.theme = storedTheme();

export function ThemeButton(): ReactNode {
  const [theme, setTheme] = useState(storedTheme);
  const { icon, next } = THEMES[theme];
  const change = (): void => {
    localStorage.setItem(THEME_KEY, next);
    document.documentElement.dataset.theme = next;
    setTheme(next);
  };
  return <IconButton icon={icon} label={`Theme: ${theme}. Switch to ${next}`} onClick={change} />;
}
