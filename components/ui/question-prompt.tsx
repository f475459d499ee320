"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { answerQuestionAction } from "@/app/actions/questions";
import { useAction } from "@/lib/client/action";
import type { Question } from "@/lib/domain/wire/question";
import { Button } from "./button";
import { Expiry, ReplyForm, Settled, WRAPPING } from "./prompt-parts";

/** A task's question, with its options and a text field; afterwards, what became of it. */
export function QuestionPrompt({ question }: { question: Question }): ReactNode {
  const t = useTranslations("prompts");
  const reply = useAction(answerQuestionAction, { optimistic: (sent) => ({ ...sent, status: "answered" }) });
  const { id, status, options } = question;
  return (
    <div className="grid min-w-0 gap-2 text-sm">
      <p className="wrap-anywhere whitespace-pre-wrap">{question.question}</p>
      {status === "open" ? (
        <>
          {options.length > 0 && (
            <div className="flex flex-wrap gap-1.5">
              {options.map((answer) => (
                <Button key={answer} size="sm" className={WRAPPING} onClick={() => reply.run({ id, answer })}>
                  {answer}
                </Button>
              ))}
            </div>
          )}
          <ReplyForm
            id={id}
            label={t(options.length > 0 ? "question.otherAnswer" : "question.answer")}
            button={t("question.send")}
            onSend={(answer) => reply.run({ id, answer })}
          />
          <Expiry at={question.expires_at} />
        </>
      ) : (
        <Settled
          ok={status === "answered"}
          text={t(status === "withdrawn" ? status : `question.${status}`)}
          quote={question.answer}
        />
      )}
    </div>
  );
}
