import type { ReactNode } from "react";
import { SignIn } from "@/components/shell/sign-in";

export default function SignInPage(): ReactNode {
  return <SignIn />;
}
