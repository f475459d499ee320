import type { access as en } from "@/lib/i18n/en/pages/access";
import type { Translation } from "@/lib/i18n/translation";

export const access: Translation<typeof en> = {
  tokens: {
    none: "还没有令牌。为每个脚本或应用各建一个，就可以单独撤销。",
    add: "新建令牌",
    name: "名称",
    nameHint: "写明用途，例如“每夜构建”。",
    scope: "权限范围",
    scopes: {
      read: { name: "只读", hint: "可读取对话、任务、定时任务和结果。" },
      run: { name: "运行", hint: "还可启动任务、编写定时任务，但不能使用你的长期授权。" },
      admin: { name: "管理", hint: "你能做的一切，包括设置、审批和令牌。" },
    },
    lifetime: "有效期",
    never: "永久",
    inDays: "{count} 天",
    create: "创建令牌",
    createdTitle: "请复制令牌",
    createdHint: "令牌只显示这一次，之后无法再查看。",
    done: "完成",
    used: "上次使用：<when></when>",
    unused: "从未使用",
    expires: "到期：<when></when>",
    expired: "已过期",
    revoke: "撤销",
    revokeTitle: "撤销“{name}”？",
    revokeHint: "使用它的程序会立即失去访问权限。它创建的任务和定时任务会继续运行。",
  },
  sessions: {
    current: "当前浏览器",
    unknown: "未知浏览器",
    detail: "登录：<since></since> · 最近活动：<used></used>",
    byToken: "使用令牌“{name}”",
    signOut: "退出登录",
    everywhere: "全部退出",
    everywhereTitle: "在所有浏览器中退出登录？",
    everywhereHint: "包括当前浏览器在内，所有浏览器都将退出。令牌和登录链接仍然有效。",
  },
};
