import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Highlighted } from "./highlight.tsx";

const MAX_MARKDOWN_CHARS = 100_000;
const plugins = [remarkGfm];

/** Only a link that leaves the console is a link: a relative one names a file, or poses as one of our pages. */
function Outward({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href) || href.includes("#token=")) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const components: Components = {
  a: Outward,
  // An image would be fetched without a click, and its address can carry what the model has read.
  img: ({ src, alt }) => <Outward href={String(src)}>[image: {alt}]</Outward>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  code({ className, children = "" }) {
    const language = className?.replace("language-", "");
    return <code>{language ? <Highlighted text={String(children)} language={language} /> : children}</code>;
  },
};

/** HTML in the text is shown as it was written. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  if (text.length > MAX_MARKDOWN_CHARS) return <div className="prose verbatim">{text}</div>;
  return (
    <div className="prose">
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
