import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "react-router";

interface Look {
  icon?: LucideIcon;
  variant?: "plain" | "primary" | "danger" | "quiet";
}

type ButtonProps = Look & ComponentProps<"button"> & { busy?: boolean };

/** A busy button ignores presses but is not `disabled`, which would drop the keyboard's focus. */
export function Button({ icon: Icon, variant = "plain", busy, children, onClick, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`button ${variant}`}
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return <Button className="button quiet square" aria-label={label} title={label} {...rest} />;
}

export function LinkButton({
  icon: Icon,
  variant = "plain",
  children,
  ...rest
}: Look & ComponentProps<typeof Link>): ReactNode {
  return (
    <Link className={`button ${variant}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

interface SegmentsProps<T> {
  label: string;
  options: readonly { value: T; label: string; icon?: LucideIcon }[];
  value: T;
  onChange(value: T): void;
}

export function Segments<T extends string>({ label, options, value, onChange }: SegmentsProps<T>): ReactNode {
  return (
    <fieldset className="segments" aria-label={label}>
      {options.map(({ icon: Icon, ...option }) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {Icon && <Icon />}
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}
