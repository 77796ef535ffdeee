import { Link, Moon, Sun } from "lucide-preact";
import { MazeTab } from "./maze/tab";
import { RopeTab } from "./rope/tab";
import { SnakeTab } from "./snake/tab";
import { tab } from "./store/keepers";
import { currentLink } from "./store/links";
import { Button, IconButton } from "./ui/controls";
import { Notices } from "./ui/notices";
import { isDark, switchTheme } from "./ui/theme";
import { copy } from "./ui/transfer";
import { Progress } from "./work/progress";
import { reader } from "./work/reader";

const NAMES = { maze: "Maze", snake: "Snake", rope: "Rope" };
const TABS = { maze: MazeTab, snake: SnakeTab, rope: RopeTab };

export function App() {
  const Tab = TABS[tab.value];
  return (
    <>
      <header class="masthead">
        <h1>
          <img src="logo.svg" alt="" width={26} height={26} />
          <span>
            Gridtrail <small class="wide">Playground</small>
          </span>
        </h1>
        <nav>
          {Object.entries(NAMES).map(([key, name]) => (
            <Button
              key={key}
              label={name}
              look="quiet"
              pressed={tab.value === key}
              onClick={() => (tab.value = key as keyof typeof TABS)}
            />
          ))}
        </nav>
        <div class="row">
          <IconButton
            label={isDark.value ? "Switch to light" : "Switch to dark"}
            icon={isDark.value ? Sun : Moon}
            onClick={switchTheme}
          />
          <Button
            label="Copy link"
            icon={Link}
            text="wide"
            onClick={() => void copy("Link", currentLink())}
          />
        </div>
      </header>
      <Tab />
      <Notices>
        <Progress runner={reader} doing="Reading the file" />
      </Notices>
    </>
  );
}
