import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { NavLink } from "react-router";

interface HeaderProps {
  title: string;
  /** A link to what the page is part of. */
  parent?: ReactNode;
  badges?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Header({ title, parent, badges, actions, children }: HeaderProps): ReactNode {
  return (
    <header className="page-header">
      <title>{`${title} · Belay`}</title>
      <div className="page-title">
        <div className="trail">
          {parent && <span className="parent">{parent}</span>}
          <h1>{title}</h1>
          {badges}
        </div>
        <div className="actions">{actions}</div>
      </div>
      {children}
    </header>
  );
}

export function Body({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="page-body">
      <div className="column stack">{children}</div>
    </div>
  );
}

/** On a narrow screen the tabs scroll. */
function revealIfCurrent(tab: HTMLElement | null): void {
  if (tab?.ariaCurrent) tab.scrollIntoView({ inline: "center", block: "nearest" });
}

export function Tab({ to, icon: Icon, children }: { to: string; icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <NavLink to={to} end={to === "."} ref={revealIfCurrent}>
      <Icon />
      {children}
    </NavLink>
  );
}
