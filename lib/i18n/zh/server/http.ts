import type { http as en } from "@/lib/i18n/en/server/http";
import type { Translation } from "@/lib/i18n/translation";

export const http: Translation<typeof en> = {
  bodyCutShort: "请求体尚未发送完，连接就已断开。",
  bodyNotText: "请求体不是 UTF-8 编码的 JSON：其中含有不是文本的字节。",
  bodyNotJson: "请求体不是 UTF-8 编码的 JSON：{cause}",
  bodyTooDeep: "请求体的嵌套超过了 {most} 层。",
  bodyNotObject: "请求体必须是 JSON 对象。",
  foreignHost: "Belfry 不响应主机名 {host}。如果这是它的地址，请将 BELFRY_URL 设为该地址。",
  foreignOrigin: "Belfry 不接受来自 {origin} 页面的请求。如果这是它的地址，请将 BELFRY_URL 设为该地址。",
  wrongMethod: "此地址只接受 {allow}。",
  noRoute: "没有这个接口。GET /api/v1/openapi.json 列出了全部接口。",
  keyReused: "此 Idempotency-Key 已用于另一个请求，请换一个新的。",
  internal: "Belfry 内部出错，详情请查看日志。",
  scopeTooSmall: "此操作需要权限范围为 {needed} 的令牌，当前令牌为 {held}。",
  noWorker: "没有正在运行的工作进程。",
  fileNotWritten: "此任务没有写入过该文件。",
  fileGone: "该文件已不在工作区中。",
};
