import type { ModelTarget } from "@/lib/domain/settings";
import { clip, storable } from "@/lib/domain/text";
import { redact } from "@/lib/host/secrets";
import type { Words } from "@/lib/i18n/locales";
import type { ModelFault } from "../model-call";
import { type Cause, classify, retryAfterMs } from "./classify";
import type { Failure } from "./failure";

interface Explanation {
  kind: ModelFault["kind"];
  what: Words;
  advice?: Words;
}

const CHECK_ADDRESS: Words = {
  en: "Check the model's name and the base URL in Settings; the URL usually ends in /v1.",
  zh: "请在“设置”中检查模型名称和接口地址（通常以 /v1 结尾）。",
};

const EXPLANATIONS: Record<Cause, Explanation> = {
  too_long: {
    kind: "too_long",
    what: { en: "can't take a request this long", zh: "无法处理这么长的请求" },
    advice: { en: "Use a model with a larger context window.", zh: "请改用上下文窗口更大的模型。" },
  },
  quota: {
    kind: "fatal",
    what: { en: "is out of quota or credit", zh: "的额度或余额已用完" },
    advice: {
      en: "Add credit or raise the limit with the provider, or choose another model in Settings.",
      zh: "请在服务商处充值或提高限额，或在“设置”中改用其他模型。",
    },
  },
  rate_limit: { kind: "rate_limit", what: { en: "is rate limited", zh: "已被限流" } },
  key: {
    kind: "fatal",
    what: { en: "can't be used with this API key", zh: "的 API 密钥无效" },
    advice: { en: "Enter a valid key in Settings.", zh: "请在“设置”中填写有效的密钥。" },
  },
  forbidden: {
    kind: "fatal",
    what: { en: "denied access", zh: "拒绝了访问" },
    advice: {
      en: "Check that the key may use this model from your region, or choose another model in Settings.",
      zh: "请确认该密钥可以在你所在的地区使用此模型，或在“设置”中改用其他模型。",
    },
  },
  not_found: { kind: "fatal", what: { en: "was not found", zh: "不存在" }, advice: CHECK_ADDRESS },
  not_a_model: {
    kind: "fatal",
    what: { en: "did not answer as a model server does", zh: "的响应不像来自模型服务" },
    advice: CHECK_ADDRESS,
  },
  rejected: {
    kind: "fatal",
    what: { en: "rejected the request", zh: "拒绝了请求" },
    advice: {
      en: "Check that the model's name is right and that it can call tools, or choose another model in Settings.",
      zh: "请确认模型名称正确且支持工具调用，或在“设置”中改用其他模型。",
    },
  },
  certificate: {
    kind: "fatal",
    what: { en: "could not be reached securely", zh: "无法建立安全连接" },
    advice: {
      en: "Check whether the base URL should start with http://. For a private certificate, set NODE_EXTRA_CA_CERTS.",
      zh: "请检查接口地址是否应以 http:// 开头；如使用私有证书，请设置 NODE_EXTRA_CA_CERTS。",
    },
  },
  unreachable: {
    kind: "transient",
    what: { en: "could not be reached", zh: "无法连接" },
    advice: {
      en: "Check that the server is running and that the base URL in Settings is right.",
      zh: "请确认服务已启动，且“设置”中的接口地址正确。",
    },
  },
  server: { kind: "transient", what: { en: "failed on the provider's side", zh: "的服务端出错" } },
  cut: { kind: "transient", what: { en: "broke off before its reply was complete", zh: "的回复在完成前中断" } },
  silent: {
    kind: "transient",
    what: { en: "went silent", zh: "长时间没有响应" },
    advice: {
      en: "If the model is just slow, allow a longer silence in Settings.",
      zh: "如果只是模型较慢，请在“设置”中延长允许的静默时间。",
    },
  },
};

export function faultFrom(target: ModelTarget, failure: Failure): ModelFault {
  const fault = faultOf(target, classify(failure), failure.message, failure.status);
  return { ...fault, retryAfterMs: retryAfterMs(failure, Date.now()) };
}

/** Says what happened, in the provider's own words too, and what to do about it. */
export function faultOf(target: ModelTarget, cause: Cause, said = "", status: number | null = null): ModelFault {
  const { kind, what, advice } = EXPLANATIONS[cause];
  const quote = clip(withoutSecrets(said, target).replace(/\s+/g, " ").trim(), 500).replace(/[.。]$/, "");
  const en = `${target.id} ${what.en}${status ? ` (${status})` : ""}${quote && `: ${quote}`}. ${advice?.en ?? ""}`;
  const zh = `${target.id} ${what.zh}${status ? `（${status}）` : ""}${quote && `：${quote}`}。${advice?.zh ?? ""}`;
  return { ok: false, kind, words: { en: storable(en.trim()), zh: storable(zh) }, retryAfterMs: null, partial: "" };
}

/** A key that can't go in a header would make `fetch` throw an error that quotes it. */
export function unusableKey(target: ModelTarget): ModelFault | null {
  return /^[\x20-\x7e]*$/.test(target.apiKey ?? "") ? null : faultOf(target, "key");
}

/** Servers echo the key they were sent, whole or half masked. Placeholder keys such as "ollama" are just words. */
function withoutSecrets(text: string, { apiKey }: ModelTarget): string {
  const hidden = apiKey && apiKey.length >= 8 ? text.replaceAll(apiKey, "[redacted]") : text;
  return redact(hidden)
    .replace(/\b(sk-|AIza)[\w*.-]{8,}[\w*]/g, "[redacted]")
    .replace(/\/\/[^/\s@]+@/g, "//");
}
